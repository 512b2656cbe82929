//! Text, in whichever encoding Notepad or a spreadsheet saved it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::Problem;

/// Lines that end in a carriage return alone are given a line feed instead.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Problem> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, _, is_malformed) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err(Problem::new(format!("{name} is not a text file, or is damaged"))
            .note("UTF-16 is read only with its byte-order mark")
            .help("save it again as plain text, choosing UTF-8 as the encoding"));
    }
    Ok(if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") })
}
