//! Text, in whichever encoding Notepad or a spreadsheet saved it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Problem;

/// Lines that end in a carriage return alone are given a line feed instead.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Problem> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    let text = text.filter(|text| !text.contains('\0')).ok_or_else(|| {
        Problem::new(format!("{name} is not a text file, or is damaged"))
            .help("save it again as plain text, choosing UTF-8 as the encoding")
    })?;
    Ok(if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") })
}

/// Any file of ours starts with a Latin letter or a sign, which UTF-16 pads with a zero.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
