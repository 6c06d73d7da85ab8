//! Finds the sound server, its cookie and the output device, by the rules of libpulse.
//!
//! The environment overrides `client.conf`. Unlike libpulse, this reads no X11 properties, and starts no server.

use crate::io::text;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

const DEFAULT_PORT: u16 = 4713;
const COOKIE_BYTES: usize = 256;
/// Stops a file that includes itself.
const MAX_INCLUDE_DEPTH: u32 = 4;

pub(super) struct PulseSettings {
    /// In the order to try them.
    pub servers: Vec<PulseAddress>,
    /// The server demands one even when it trusts the user's id instead.
    pub cookie: [u8; COOKIE_BYTES],
    /// The output device, or `None` for the server's choice.
    pub sink: Option<String>,
}

#[derive(Debug, PartialEq)]
pub(super) enum PulseAddress {
    Unix(PathBuf),
    Tcp { host: String, port: u16 },
}

/// The surroundings that the settings come from.
pub(super) struct PulseEnvironment {
    pub variables: HashMap<OsString, OsString>,
    pub home: Option<PathBuf>,
    /// The folder that holds `etc` and `var`.
    pub root: PathBuf,
}

/// The keys and values of `client.conf`.
type ClientConf = HashMap<String, String>;

impl PulseSettings {
    pub fn of_this_process() -> Self {
        PulseEnvironment { variables: env::vars_os().collect(), home: env::home_dir(), root: "/".into() }.settings()
    }
}

impl PulseEnvironment {
    pub fn settings(&self) -> PulseSettings {
        let conf = self.client_conf();
        let setting = |variable, key| self.text(variable).or_else(|| conf.get(key).cloned());
        let servers = match setting("PULSE_SERVER", "default-server") {
            Some(list) => {
                let machine = self.machine_id();
                list.split_whitespace().filter_map(|address| PulseAddress::parse(address, &machine)).collect()
            }
            None => self.default_servers(&conf),
        };
        let sink = setting("PULSE_SINK", "default-sink").filter(|name| !name.is_empty());
        PulseSettings { servers, cookie: self.cookie(&conf), sink }
    }

    fn default_servers(&self, conf: &ClientConf) -> Vec<PulseAddress> {
        let folders = self.runtime_folder().into_iter().chain([self.root.join("var/run/pulse")]);
        let mut servers: Vec<_> = folders.map(|folder| PulseAddress::Unix(folder.join("native"))).collect();
        let is_on = |key: &str| {
            let yes = ["1", "y", "t", "yes", "true", "on"];
            conf.get(key).is_some_and(|value| yes.contains(&value.to_lowercase().as_str()))
        };
        let tcp = |host: &str| PulseAddress::Tcp { host: host.to_owned(), port: DEFAULT_PORT };
        if is_on("auto-connect-localhost") {
            servers.extend(["127.0.0.1", "::1"].map(tcp));
        }
        if let Some(display) = self.text("DISPLAY").filter(|_| is_on("auto-connect-display")) {
            servers.extend(display.split(':').next().filter(|host| !host.is_empty()).map(tcp));
        }
        servers
    }

    fn runtime_folder(&self) -> Option<PathBuf> {
        self.path("PULSE_RUNTIME_PATH").or_else(|| Some(self.path("XDG_RUNTIME_DIR")?.join("pulse"))).or_else(|| {
            let folder = self.in_home(".pulse").filter(|old| old.exists()).or_else(|| self.config_folder())?;
            Some(folder.join(format!("{}-runtime", self.machine_id())))
        })
    }

    fn config_folder(&self) -> Option<PathBuf> {
        Some(self.path("XDG_CONFIG_HOME").or_else(|| self.in_home(".config"))?.join("pulse"))
    }

    fn machine_id(&self) -> String {
        let files = ["etc/machine-id", "var/lib/dbus/machine-id", "proc/sys/kernel/hostname"];
        let texts = files.into_iter().filter_map(|file| fs::read_to_string(self.root.join(file)).ok());
        texts.map(|text| text.trim().to_owned()).find(|id| !id.is_empty()).unwrap_or_default()
    }

    fn cookie(&self, conf: &ClientConf) -> [u8; COOKIE_BYTES] {
        let named = [self.path("PULSE_COOKIE"), conf.get("cookie-file").map(PathBuf::from)];
        let paths = named.into_iter().chain([Some("cookie".into()), self.in_home(".pulse-cookie")]).flatten();
        // A relative path starts from the user's configuration.
        let folder = self.config_folder();
        let mut paths =
            paths.filter_map(|path| if path.is_absolute() { Some(path) } else { Some(folder.as_ref()?.join(path)) });
        paths.find_map(|path| fs::read(path).ok()?.first_chunk().copied()).unwrap_or([0; COOKIE_BYTES])
    }

    /// Only the first `client.conf` that exists is read, followed by the files in its `client.conf.d`.
    fn client_conf(&self) -> ClientConf {
        let user_folders = match self.path("PULSE_CONFIG_PATH") {
            Some(folder) => vec![folder],
            None => [".pulse", ".config/pulse"].into_iter().filter_map(|name| self.in_home(name)).collect(),
        };
        let folders = user_folders.into_iter().chain([self.root.join("etc/pulse")]);
        let mut usual = folders.map(|folder| folder.join("client.conf"));
        let mut conf = ClientConf::new();
        if let Some(file) = self.path("PULSE_CLIENTCONFIG").or_else(|| usual.find(|file| file.exists())) {
            let entries = fs::read_dir(file.with_added_extension("d")).into_iter().flatten().flatten();
            let mut additions: Vec<_> = entries.map(|entry| entry.path()).collect();
            additions.retain(|path| path.extension().is_some_and(|extension| extension == "conf"));
            additions.sort();
            [file].iter().chain(&additions).for_each(|file| read_conf(file, 0, &mut conf));
        }
        conf.retain(|_, value| !value.is_empty());
        conf
    }

    fn text(&self, variable: &str) -> Option<String> {
        self.variables.get(&OsString::from(variable)).map(|value| value.to_string_lossy().into_owned())
    }

    fn path(&self, variable: &str) -> Option<PathBuf> {
        self.variables.get(&OsString::from(variable)).filter(|value| !value.is_empty()).map(PathBuf::from)
    }

    fn in_home(&self, name: &str) -> Option<PathBuf> {
        self.home.as_ref().map(|home| home.join(name))
    }
}

fn read_conf(file: &Path, depth: u32, conf: &mut ClientConf) {
    for line in text::decode(&fs::read(file).unwrap_or_default()).text.lines() {
        let line = line.split(['#', ';']).next().unwrap_or_default().trim();
        if let Some(included) = line.strip_prefix(".include ").filter(|_| depth < MAX_INCLUDE_DEPTH) {
            read_conf(&file.parent().unwrap_or(file).join(included.trim()), depth + 1, conf);
        } else if let Some((key, value)) = line.split_once('=') {
            conf.insert(key.trim().to_owned(), value.trim().to_owned());
        }
    }
}

impl PulseAddress {
    /// Returns `None` if the address is malformed, or starts with the `{id}` of another machine.
    fn parse(text: &str, machine_id: &str) -> Option<Self> {
        let text = match text.strip_prefix('{') {
            Some(tagged) => tagged.strip_prefix(machine_id)?.strip_prefix('}')?,
            None => text,
        };
        if let Some(path) = text.strip_prefix("unix:").or(text.starts_with('/').then_some(text)) {
            return Some(Self::Unix(path.into()));
        }
        let text = ["tcp:", "tcp4:", "tcp6:"].into_iter().find_map(|scheme| text.strip_prefix(scheme)).unwrap_or(text);
        let (host, port) = match text.rsplit_once(':').filter(|_| !text.ends_with(']')) {
            Some((host, port)) => (host, port.parse().ok()?),
            None => (text, DEFAULT_PORT),
        };
        Some(Self::Tcp { host: host.trim_matches(['[', ']']).to_owned(), port })
    }
}

impl fmt::Display for PulseAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unix(path) => write!(f, "{}", path.display()),
            Self::Tcp { host, port } => write!(f, "{host} port {port}"),
        }
    }
}

/// These tests only compute addresses. They connect to none.
#[cfg(test)]
mod tests {
    use super::*;

    /// The settings on a machine that has `files`. In a path or a variable, `@` stands for that machine's root.
    fn settings(variables: &[(&str, &str)], files: &[(&str, &str)]) -> (PulseSettings, String) {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().to_str().unwrap();
        for (name, text) in [("etc/machine-id", "abc\n")].iter().chain(files) {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let variables = variables.iter().map(|(name, value)| (name.into(), value.replace('@', root).into())).collect();
        let settings =
            PulseEnvironment { variables, home: Some(folder.path().join("me")), root: root.into() }.settings();
        let servers: Vec<_> = settings.servers.iter().map(PulseAddress::to_string).collect();
        (settings, servers.join(", ").replace(root, "@"))
    }

    fn servers(variables: &[(&str, &str)], files: &[(&str, &str)]) -> String {
        settings(variables, files).1
    }

    #[test]
    fn a_named_list_of_servers_replaces_the_defaults() {
        for (list, expected) in [
            ("unix:/a /b\tunix:c", "/a, /b, c"),
            ("{abc}unix:/a {other}/b {abc}/c {abcd}/d", "/a, /c"),
            ("box box:1 tcp:box tcp4:box:2", "box port 4713, box port 1, box port 4713, box port 2"),
            ("tcp6:[::1] [::1]:3", "::1 port 4713, ::1 port 3"),
            ("box:port box:70000 /a", "/a"),
            ("", ""),
        ] {
            assert_eq!(servers(&[("PULSE_SERVER", list), ("XDG_RUNTIME_DIR", "/run/me")], &[]), expected);
        }
    }

    #[test]
    fn the_users_socket_comes_before_the_systems() {
        let xdg = ("XDG_RUNTIME_DIR", "/run/me");
        for (found, user) in [
            (servers(&[xdg, ("PULSE_RUNTIME_PATH", "/own")], &[]), "/own"),
            (servers(&[xdg], &[]), "/run/me/pulse"),
            (servers(&[], &[]), "@/me/.config/pulse/abc-runtime"),
            (servers(&[("XDG_CONFIG_HOME", "/conf")], &[]), "/conf/pulse/abc-runtime"),
            (servers(&[], &[("me/.pulse/any", "")]), "@/me/.pulse/abc-runtime"),
        ] {
            assert_eq!(found, format!("{user}/native, @/var/run/pulse/native"));
        }
        let conf = ("etc/pulse/client.conf", "auto-connect-localhost = Yes\nauto-connect-display=1");
        let found = servers(&[xdg, ("DISPLAY", "box:0")], &[conf]);
        assert!(found.ends_with("native, 127.0.0.1 port 4713, ::1 port 4713, box port 4713"), "{found}");
    }

    #[test]
    fn the_nearest_client_conf_names_the_server() {
        let system = ("etc/pulse/client.conf", "default-server = /system # note\n; default-server = /off");
        let user = ("me/.config/pulse/client.conf", "default-server=/user");
        let other = ("other/client.conf", ".include ../etc/pulse/client.conf\n.include client.conf");
        assert_eq!(servers(&[], &[system]), "/system");
        assert_eq!(servers(&[], &[system, user]), "/user");
        assert_eq!(servers(&[("PULSE_SERVER", "/variable")], &[system, user]), "/variable");
        assert_eq!(servers(&[("PULSE_CONFIG_PATH", "@/other")], &[system, user, other]), "/system");
        assert_eq!(servers(&[("PULSE_CLIENTCONFIG", "@/etc/pulse/client.conf")], &[system, user]), "/system");
        let additions = [
            system,
            ("etc/pulse/client.conf.d/1.conf", "default-server = /one"),
            ("etc/pulse/client.conf.d/2.conf", "default-server = /two\ndefault-sink = desk"),
            ("etc/pulse/client.conf.d/3.off", "default-server = /three"),
        ];
        let (found, list) = settings(&[], &additions);
        assert_eq!((&*list, found.sink.as_deref()), ("/two", Some("desk")));
        assert_eq!(settings(&[("PULSE_SINK", "ears")], &additions).0.sink.as_deref(), Some("ears"));
    }

    #[test]
    fn the_first_whole_cookie_is_used() {
        let cookies = ["a", "b", "c", "d"].map(|letter| letter.repeat(300));
        let files = [
            ("named", &*cookies[0]),
            ("me/.config/pulse/mine", &*cookies[1]),
            ("me/.config/pulse/cookie", &*cookies[2]),
            ("me/.pulse-cookie", &*cookies[3]),
        ];
        for (missing, letter) in b"abcd\0".iter().enumerate() {
            let mut files = files.to_vec();
            files[..missing].iter_mut().for_each(|(_, text)| *text = "too short");
            files.push(("etc/pulse/client.conf", "cookie-file = mine"));
            assert_eq!(settings(&[("PULSE_COOKIE", "@/named")], &files).0.cookie, [*letter; COOKIE_BYTES]);
        }
    }
}
