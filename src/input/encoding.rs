//! Text, in whichever encoding Notepad or a spreadsheet saved it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, WINDOWS_1252};

use super::Problem;

/// Lines that end in a carriage return alone are given a line feed instead.
pub fn decode(name: &str, bytes: &[u8], warnings: &mut Vec<Problem>) -> Result<String, Problem> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, is_malformed) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err(Problem::new(format!("{name} is not a text file, or is damaged"))
            .note("UTF-16 is read only with its byte-order mark")
            .help("save it again as plain text, choosing UTF-8 as the encoding"));
    }
    if encoding.output_encoding() != UTF_8 && encoding != WINDOWS_1252 {
        warnings.extend(too_few_to_tell(name, &text));
    }
    Ok(if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") })
}

/// One byte is è in a Western code page and č in a Central one, and a lone word could have either.
fn too_few_to_tell(name: &str, text: &str) -> Option<Problem> {
    const ENOUGH_LETTERS: usize = 4;

    let word =
        text.split(|letter: char| !letter.is_alphanumeric()).find(|word| !word.is_ascii())?;
    (text.chars().filter(|letter| !letter.is_ascii()).count() < ENOUGH_LETTERS).then(|| {
        Problem::new(format!("{name} has too few accents to be sure of its code page, and is read as having \"{word}\""))
            .help("if that is wrong, save it again as UTF-8")
    })
}
