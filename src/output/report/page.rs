//! The frame of a page: its heading, its contents and its style.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// Nothing may be fetched, whatever a name in a study holds.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Near the top of every page, so that a file of the user's own is never taken for one.
pub const MARK: &str = r#"<meta name="generator" content="sandtable">"#;

pub struct Section {
    title: &'static str,
    /// A section with nothing to show is left out.
    body: Markup,
}

impl Section {
    pub fn new(title: &'static str, body: Markup) -> Self {
        Self { title, body }
    }

    fn anchor(&self) -> String {
        self.title.to_lowercase().replace(' ', "-")
    }
}

pub fn page(title: &str, about: &str, sections: &[Section]) -> String {
    let sections: Vec<_> = sections.iter().filter(|section| !section.body.0.is_empty()).collect();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                (PreEscaped(MARK))
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header { h1 { (title) } p.note { (about) } }
                main {
                    @for (position, section) in sections.iter().enumerate() {
                        "\n"
                        section id=(section.anchor()) { h2 { (section.title) } (section.body) }
                        @if position == 0 && sections.len() > 1 {
                            nav aria-label="Contents" {
                                @for later in &sections[1..] {
                                    a href={ "#" (later.anchor()) } { (later.title) }
                                }
                            }
                        }
                    }
                }
                script { (PreEscaped(include_str!("player.js"))) }
            }
        }
    };
    // A checkout on Windows may have changed the line ends of the files that are built in.
    page.into_string().replace("\r\n", "\n") + "\n"
}
