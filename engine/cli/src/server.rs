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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::{build_with, error_of};
    use std::io::{Write, read_to_string};
    use std::net::TcpStream;

    fn site(page: &str) -> Files {
        build_with(&[(INDEX, page), ("game.wasm", "code"), ("a b/index.html", "inner"), ("a b/狐.js", "script")])
    }

    /// The server's thread ends with the process.
    fn start(rebuild: impl FnMut() -> Result<Files> + Send + 'static) -> SocketAddr {
        let server = Server::bind(0).unwrap();
        let address = server.address;
        thread::spawn(move || server.serve(site("first"), rebuild));
        address
    }

    struct Answer {
        status: u16,
        headers: String,
        body: String,
    }

    fn ask(address: SocketAddr, request: &str, host: &str) -> Answer {
        let mut stream = TcpStream::connect(address).unwrap();
        stream
            .write_all(format!("{request} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").as_bytes())
            .unwrap();
        let text = read_to_string(stream).unwrap();
        let (headers, body) = text.split_once("\r\n\r\n").unwrap();
        Answer { status: headers[9..12].parse().unwrap(), headers: format!("{headers}\r\n"), body: body.to_owned() }
    }

    fn get(address: SocketAddr, path: &str) -> Answer {
        ask(address, &format!("GET {path}"), &address.to_string())
    }

    #[test]
    fn it_listens_on_the_loopback_address_and_says_when_a_port_is_taken() {
        let server = Server::bind(0).unwrap();
        let port = server.address.port();
        assert_eq!(server.url(), format!("http://127.0.0.1:{port}/"));
        assert!(error_of(Server::bind(port)).starts_with(&format!("port {port} is in use")));
    }

    #[test]
    fn each_file_comes_with_its_type_and_is_never_cached() {
        let address = start(|| Ok(site("page")));
        for (path, media_type, body) in [
            ("/", "text/html; charset=utf-8", "page"),
            ("/game.wasm?v=2", "application/wasm", "code"),
            ("/a%20b/", "text/html; charset=utf-8", "inner"),
            ("/a%20b/%E7%8B%90.js", "text/javascript; charset=utf-8", "script"),
        ] {
            let answer = get(address, path);
            assert_eq!((answer.status, &*answer.body), (200, body));
            assert!(answer.headers.contains(&format!("Content-Type: {media_type}\r\n")), "{}", answer.headers);
            assert!(answer.headers.contains("Cache-Control: no-store\r\n"));
        }
        assert!(get(address, "/a%20b").headers.contains("Location: /a%20b/\r\n"));
    }

    #[test]
    fn it_serves_only_the_site() {
        let address = start(|| Ok(site("page")));
        // The test runs in the folder that has this `Cargo.toml`.
        for path in ["/Cargo.toml", "/../cli/Cargo.toml", "/%2e%2e%2fcli/Cargo.toml", "/GAME.wasm", "/%ff%00", "/<b>"] {
            let answer = get(address, path);
            assert_eq!(answer.status, 404, "{path}");
            assert!(answer.headers.contains(TEXT));
        }
        assert_eq!(ask(address, "PUT /game.wasm", "localhost").status, 405);
    }

    #[test]
    fn it_answers_only_to_this_computers_names() {
        let address = start(|| Ok(site("page")));
        for (host, status) in
            [("LOCALHOST:9", 200), ("[::1]", 200), ("game.invalid", 403), ("localhost.invalid:80", 403), ("", 403)]
        {
            assert_eq!(ask(address, "GET /game.wasm", host).status, status, "{host}");
        }
    }

    #[test]
    fn a_page_is_rebuilt_and_a_failure_shows_as_text_until_it_is_mended() {
        let failure = BuildFailure { errors: "expected `Vec<u8>`".into() };
        let mut builds = [Ok(site("second")), Err(failure.into()), Ok(site("third"))].into_iter();
        let address = start(move || builds.next().unwrap());
        assert_eq!(get(address, "/").body, "second");
        let failed = get(address, "/");
        assert!(failed.status == 500 && failed.headers.contains(TEXT) && failed.body.ends_with("expected `Vec<u8>`"));
        assert_eq!(get(address, "/game.wasm").body, "code");
        assert_eq!(get(address, "/index.html").body, "third");
    }
}
