//! Plays the synthesiser on the desktop's sound device, or stays silent if there is none.

use std::any::Any;
use std::sync::{Arc, Mutex};

use game::{Event, Synth};

pub struct Speaker {
    synth: Arc<Mutex<Synth>>,
    /// The sound device, which plays until it is dropped.
    _device: Option<Box<dyn Any>>,
}

impl Speaker {
    pub fn open() -> Self {
        let synth = Arc::default();
        Self { _device: start(Arc::clone(&synth)), synth }
    }

    pub fn react(&self, event: &Event) {
        if let Ok(mut synth) = self.synth.lock() {
            synth.react(event);
        }
    }
}

#[cfg(not(feature = "sound"))]
fn start(_: Arc<Mutex<Synth>>) -> Option<Box<dyn Any>> {
    None
}

#[cfg(feature = "sound")]
fn start(synth: Arc<Mutex<Synth>>) -> Option<Box<dyn Any>> {
    use maudio::audio::sample_rate::SampleRate;
    use maudio::backend::Backend;
    use maudio::context::ContextBuilder;
    use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

    // ALSA and JACK complain on standard error when they find nothing, so JACK is never asked,
    // and ALSA only if the kernel has a device for it.
    let has_alsa = std::fs::read_dir("/dev/snd").is_ok_and(|nodes| {
        nodes.flatten().any(|node| node.file_name().to_string_lossy().starts_with("pcm"))
    });
    let quiet = [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio, Backend::Sndio];
    let backends = quiet.into_iter().chain(has_alsa.then_some(Backend::Alsa));
    let context = ContextBuilder::new().preferred_backends(backends).build().ok()?;
    let mut device = DeviceBuilder::playback()
        .i16()
        .playback_channels(1)
        .sample_rate(SampleRate::try_from(game::SAMPLE_RATE).ok()?)
        .context(&context)
        .with_callback(move |_, output| match synth.lock() {
            Ok(mut synth) => output.fill_with(|| synth.sample()),
            Err(_) => output.fill(0),
        })
        .ok()?;
    device.device_start().ok()?;
    Some(Box::new(device))
}
