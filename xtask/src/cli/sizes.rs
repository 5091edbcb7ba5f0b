//! Runs `sizes`, which prints the bytes that each output takes on the device.

use gridsprite_compile::measure::Measured;
use gridsprite_compile::pipeline::Encoded;
use gridsprite_model::diagnostic::count;
use gridsprite_model::encode::size::ByteCounts;
use serde_json::{Value, json};

use super::context::Context;
use super::tables::{columns, without_controls};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let project = context.open()?;
        let encoded =
            Encoded::new(&project, project.outputs_to_measure(), &mut context.diagnostics);
        // Figures that left out a group would mislead.
        context.if_no_errors(())?;
        // A broken budget is what people come here to look into.
        encoded.check(&project, &mut context.diagnostics);
        context.downgrade_errors();

        if self.json {
            let outputs: Vec<Value> = encoded.sizes.iter().map(output_json).collect();
            context.shell.print(&format!("{}\n", json!({ "outputs": outputs })));
        } else {
            let tables: Vec<String> = encoded.sizes.iter().map(table).collect();
            context.shell.print(&tables.join("\n"));
        }
        Some(())
    }
}

fn table(measured: &Measured<'_>) -> String {
    let mut heading =
        format!("{}: {}", measured.label(), count(measured.size.bytes().total(), "byte"));
    if let Some(most) = &measured.output.config.max_bytes {
        heading += &format!(" of {}", most.0);
    }
    let rows = measured.rows().into_iter().map(|row| {
        let ByteCounts { pixels, masks, palettes, tables } = row.bytes;
        let [pixels, masks, palettes, tables, total] =
            [pixels, masks, palettes, tables, row.bytes.total()].map(|bytes| bytes.to_string());
        let ram = if row.decoder_ram > 0 { row.decoder_ram.to_string() } else { String::new() };
        [row.name, row.bpp, pixels, masks, palettes, tables, total, ram]
    });
    let has_decoder = measured.size.groups.iter().any(|size| size.decoder_ram > 0);
    let ram = if has_decoder { ">decoder RAM" } else { "" };
    let header = ["group", ">bpp", ">pixels", ">masks", ">palettes", ">tables", ">bytes", ram];
    format!("{}\n{}", without_controls(&heading), columns(header, rows))
}

fn output_json(Measured { output, size }: &Measured<'_>) -> Value {
    let mut groups: Vec<Value> = Vec::new();
    let of_groups = size.groups.iter().map(|size| (&size.group.name, size.bytes()));
    for (name, bytes) in of_groups.chain(size.fonts_and_strings()) {
        let mut object = bytes_json(bytes);
        object["name"] = json!(name.value);
        groups.push(object);
    }
    for (object, size) in groups.iter_mut().zip(&size.groups).filter(|it| it.1.decoder_ram > 0) {
        object["decoder_ram"] = json!(size.decoder_ram);
    }
    let mut object = bytes_json(size.bytes());
    object["format"] = json!(output.format.name);
    object["path"] = json!(output.config.path_as_written);
    object["groups"] = json!(groups);
    object["themes"] = json!(size.themes.total());
    object
}

fn bytes_json(bytes: ByteCounts) -> Value {
    let ByteCounts { pixels, masks, palettes, tables } = bytes;
    json!({
        "bytes": bytes.total(),
        "pixels": pixels,
        "masks": masks,
        "palettes": palettes,
        "tables": tables,
    })
}
