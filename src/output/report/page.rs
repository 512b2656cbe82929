//! The frame of a page: its heading, its contents and its style.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::charts::colour_style;

/// Nothing may be fetched, whatever a name in a study holds.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Near the top of every page, so that a file of the user's own is never taken for one.
pub const MARK: &str = r#"<meta name="generator" content="sandtable">"#;

pub const STYLE: &str = include_str!("style.css");
/// It keeps the labels of a map apart.
pub const LABELS: &str = include_str!("script/labels.js");

/// In one scope, and in this order.
const SCRIPTS: [&str; 6] = [
    LABELS,
    include_str!("script/state.js"),
    include_str!("script/table.js"),
    include_str!("script/log.js"),
    include_str!("script/chances.js"),
    include_str!("script/player.js"),
];

pub struct Section {
    title: &'static str,
    /// A section with nothing to show is left out.
    body: Markup,
}

impl Section {
    pub fn new(title: &'static str, body: Markup) -> Self {
        Self { title, body }
    }

    pub fn is_empty(&self) -> bool {
        self.body.0.is_empty()
    }

    fn anchor(&self) -> String {
        self.title.to_lowercase().replace(' ', "-").replace(',', "")
    }

    /// With no heading.
    pub fn bare(&self) -> Markup {
        html! { section id=(self.anchor()) { (self.body) } }
    }

    pub fn open(&self) -> Markup {
        html! { @if !self.is_empty() { "\n" section id=(self.anchor()) { h2 { (self.title) } (self.body) } } }
    }

    pub fn folded(&self) -> Markup {
        html! { @if !self.is_empty() { "\n" details.fold id=(self.anchor()) { summary { h2 { (self.title) } } (self.body) } } }
    }
}

/// With a title, a line `about` it, and sections that are all open.
pub fn page(title: &str, about: &str, sides: &[String; 2], sections: &[Section]) -> String {
    frame(
        title,
        sides,
        "",
        html! {
            header { h1 { (title) } p.note { (about) } }
            main { @for section in sections { (section.open()) } }
        },
    )
}

/// `style` is added to the usual one.
pub fn frame(title: &str, sides: &[String; 2], style: &'static str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                (PreEscaped(MARK))
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(STYLE)) (PreEscaped(style)) }
            }
            body { (colour_style(sides)) (body) script { @for script in SCRIPTS { (PreEscaped(script)) } } }
        }
    };
    // A checkout on Windows may have changed the line ends of the files that are built in.
    page.into_string().replace("\r\n", "\n") + "\n"
}
