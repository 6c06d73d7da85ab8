//! Serves a site to this computer's browsers. It serves from memory, so no request can reach the disk.

use crate::cargo::BuildFailure;
use crate::files::Files;
use crate::site::INDEX;
use anyhow::{Context, Result, anyhow, bail};
use percent_encoding::percent_decode_str;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::thread;
use tiny_http::{Header, Method, Request, Response};

const TEXT: &str = "text/plain; charset=utf-8";

pub struct Server {
    http: tiny_http::Server,
    address: SocketAddr,
}

struct Reply {
    status: u16,
    media_type: &'static str,
    body: Vec<u8>,
    location: Option<String>,
}

impl Reply {
    fn text(status: u16, text: &str) -> Self {
        Self { status, media_type: TEXT, body: text.into(), location: None }
    }
}

impl Server {
    pub fn bind(port: u16) -> Result<Self> {
        let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            Err(cause) if cause.kind() == ErrorKind::AddrInUse => {
                bail!("port {port} is in use. Choose another with `--port`, or any free one with `--port 0`")
            }
            listener => listener.with_context(|| format!("cannot listen on port {port}"))?,
        };
        let address = listener.local_addr()?;
        let http = tiny_http::Server::from_listener(listener, None).map_err(|cause| anyhow!(cause))?;
        Ok(Self { http, address })
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Serves until the process ends. Each request for a page calls `rebuild` first.
    pub fn serve(&self, mut site: Files, mut rebuild: impl FnMut() -> Result<Files>) -> Result<()> {
        loop {
            let request = self.http.recv().context("the server stopped")?;
            let reply = answer(&request, &mut site, &mut rebuild);
            // A browser that stops reading must not hold up the others.
            thread::spawn(move || send(request, reply));
        }
    }
}

fn answer(request: &Request, site: &mut Files, rebuild: &mut impl FnMut() -> Result<Files>) -> Reply {
    // Another site could point its own name at this computer, and would then be allowed to read the game.
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    if !host.is_some_and(|host| is_loopback(host.value.as_str())) {
        return Reply::text(403, "This server answers only to localhost and 127.0.0.1.");
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return Reply::text(405, "This server only serves files.");
    }

    let encoded = request.url().split('?').next().unwrap_or_default();
    let mut path = percent_decode_str(encoded.strip_prefix('/').unwrap_or(encoded)).decode_utf8_lossy().into_owned();
    if path.is_empty() || path.ends_with('/') {
        path += INDEX;
    }
    if path.ends_with(".html") {
        match rebuild() {
            Ok(rebuilt) => *site = rebuilt,
            Err(error) => {
                crate::report(&error);
                return Reply::text(500, &explain(&error));
            }
        }
    }
    match site.get(&path) {
        Some(file) => Reply { status: 200, media_type: media_type(&path), body: file.bytes.clone(), location: None },
        None if site.get(&format!("{path}/{INDEX}")).is_some() => {
            Reply { location: Some(format!("{encoded}/")), ..Reply::text(302, "") }
        }
        None => Reply::text(404, &format!("The site has no `{path}`.")),
    }
}

/// Any port will do, since one may be forwarded.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["localhost", "127.0.0.1", "[::1]"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

fn explain(error: &anyhow::Error) -> String {
    let cause = match error.downcast_ref() {
        Some(BuildFailure { errors }) if errors.is_empty() => "Cargo's message is in the terminal.".to_owned(),
        Some(BuildFailure { errors }) => errors.clone(),
        None => format!("error: {error:#}"),
    };
    format!("The game did not build. Mend it, and reload this page.\n\n{cause}")
}

fn send(request: Request, reply: Reply) {
    let mut response =
        Response::from_data(reply.body).with_status_code(reply.status).with_chunked_threshold(usize::MAX);
    let headers =
        [("Content-Type", reply.media_type), ("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff")];
    for (name, value) in headers.into_iter().chain(reply.location.as_deref().map(|url| ("Location", url))) {
        if let Ok(header) = Header::from_bytes(name, value) {
            response.add_header(header);
        }
    }
    // This fails only if the browser has left the page.
    request.respond(response).ok();
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "html" | "htm" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "txt" | "md" => TEXT,
        "json" => "application/json",
        "webmanifest" => "application/manifest+json",
        "wasm" => "application/wasm",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "webp" => "image/webp",
        "avif" => "image/avif",
        "svg" => "image/svg+xml",
        "ico" => "image/x-icon",
        "woff" => "font/woff",
        "woff2" => "font/woff2",
        "ttf" => "font/ttf",
        "otf" => "font/otf",
        "ogg" => "audio/ogg",
        "mp3" => "audio/mpeg",
        "wav" => "audio/wav",
        "mp4" => "video/mp4",
        "webm" => "video/webm",
        _ => "application/octet-stream",
    }
}
