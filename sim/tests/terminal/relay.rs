//! A reverse proxy that ends TLS, with a certificate that is made on the spot.

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::Notify;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

pub struct Relay {
    pub url: String,
    /// The certificate as PEM, for a client to trust.
    pub certificate: String,
    /// While this is locked, no new connection gets through.
    pub gate: Arc<tokio::sync::Mutex<()>>,
    cut: Arc<Notify>,
    _runtime: Runtime,
}

impl Relay {
    pub fn to(server: SocketAddr) -> Self {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
        #[expect(deprecated, reason = "it has no post-quantum keys, and is what the client uses")]
        let config = ServerConfig::builder_with_provider(ring::default_provider().into());
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let config = config.with_single_cert(vec![made.cert.der().clone()], key.into()).unwrap();
        let acceptor = TlsAcceptor::from(Arc::new(config));

        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("wss://{}", listener.local_addr().unwrap());
        let (gate, cut) = (Arc::new(tokio::sync::Mutex::new(())), Arc::new(Notify::new()));
        let (its_gate, its_cut) = (Arc::clone(&gate), Arc::clone(&cut));
        runtime.spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                drop(its_gate.lock().await);
                let Ok(mut client) = acceptor.accept(stream).await else { continue };
                let mut server = TcpStream::connect(server).await.unwrap();
                let cut = Arc::clone(&its_cut);
                tokio::spawn(async move {
                    tokio::select! {
                        _ = tokio::io::copy_bidirectional(&mut client, &mut server) => {}
                        () = cut.notified() => {}
                    }
                });
            }
        });
        Self { url, certificate: made.cert.pem(), gate, cut, _runtime: runtime }
    }

    pub fn cut(&self) {
        self.cut.notify_waiters();
    }
}
