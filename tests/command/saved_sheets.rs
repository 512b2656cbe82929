//! Workbooks and code pages that once went wrong. Those in `tests/cases` stand in for `army.csv`.

use encoding_rs::{ISO_8859_2, ISO_8859_7, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};
use rust_xlsxwriter::Format;

use super::sheets::*;
use super::*;

const CHECK: [&str; 2] = ["check", "ford.toml"];

fn case(name: &str) -> Vec<u8> {
    fs::read(repository("tests/cases").join(name)).unwrap()
}

fn army() -> String {
    samples().read("army.csv")
}

fn with_army(file: impl AsRef<[u8]>) -> TestDir {
    let dir = samples();
    dir.write("army.csv", file);
    dir
}

/// Checks that a file is read as this CSV text is, with no warning.
#[track_caller]
fn assert_reads_as(file: impl AsRef<[u8]>, text: &str) {
    let Ran { out, err, .. } = with_army(file).attempt(&CHECK);
    assert_eq!((out, err.as_str()), (with_army(text).ok(&CHECK), ""));
}

#[test]
fn a_padded_number_is_no_percentage() {
    assert_reads_as(case("padded-percent.xlsx"), &army());
}

#[test]
fn eighths_of_an_inch_go_to_the_nearest_hundredth() {
    assert_reads_as(case("eighths.xlsx"), &army().replace("9.5", "9.13"));
    assert_reads_as(army().replace("30.5", "30.375"), &army().replace("30.5", "30.38"));
}

#[test]
fn a_unit_that_is_merged_over_two_rows_is_one_unit() {
    assert_reads_as(case("tallrows.xlsx"), &army());
}

#[test]
fn a_cell_with_no_type_is_what_it_shows() {
    assert_reads_as(case("untyped-cell.ods"), &army());
    let typed = r#" office:value-type="string"><text:p>Militia"#;
    let remark = "<office:annotation><text:p>raw</text:p></office:annotation>";
    let rows = ods_rows(&rows_of(&army()))
        .replace(
            typed,
            &format!(">{remark}<text:p>M<text:span>ilitia</text:span><text:s/>&amp; Co"),
        )
        .replace("<table:table-cell/>", &format!("<table:table-cell>{remark}</table:table-cell>"))
        .replace(r#" office:value="85""#, "");
    let dir = with_army(ods(&rows));
    let told = dir.ok(&["check", "ford.toml", BASELINE_ONLY]);
    assert!(told.contains("Militia & Co 2 (Pryor)") && told.contains("level 85"), "{told}");
}

#[test]
fn a_large_sheet_beside_the_army_is_passed_over() {
    let (long, wide) = (vec![vec!["1".to_owned(); 6]; 20_000], vec![vec!["1".to_owned(); 300]]);
    assert_reads_as(
        xlsx(&[("Log", &long), ("Wide", &wide), ("Sheet", &rows_of(&army()))], |_| {}),
        &army(),
    );
}

#[test]
fn a_formula_that_was_never_calculated_is_refused() {
    with_army(case("uncalculated-formula.xlsx"))
        .refused(&CHECK, &["row 3, column H", "save it again"]);
    let mut by_hand = unzipped(&case("uncalculated-formula.xlsx"));
    for (_, part) in &mut by_hand {
        *part = String::from_utf8_lossy(part)
            .replace(r#"fullCalcOnLoad="1""#, r#"calcOnSave="0""#)
            .into();
    }
    with_army(zipped(&by_hand)).refused(&CHECK, &["row 3, column H", "save it again"]);
    // A spreadsheet that has calculated it no longer asks for that to be done.
    let mut parts = unzipped(&case("uncalculated-formula.xlsx"));
    for (_, part) in &mut parts {
        *part = String::from_utf8_lossy(part).replace(r#" fullCalcOnLoad="1""#, "").into();
    }
    assert_reads_as(zipped(&parts), &army().replace("90,36", "90,0"));
}

#[test]
fn a_name_that_became_a_date_is_refused_but_a_cell_of_text_is_a_name() {
    with_army(case("date-name.csv")).refused(&CHECK, &["row 2, column C", "into a date"]);
    with_army(army().replace("Horse", "1/5/2026"))
        .refused(&CHECK, &["row 5, column B", "into a date"]);
    let as_text = xlsx(&[("Army", &rows_of(&army()))], |sheet| {
        sheet.write_with_format(1, 2, "5-Jan", &Format::new().set_num_format("@")).unwrap();
    });
    assert!(with_army(as_text).ok(&CHECK).contains("5-Jan (Hale)"));
}

#[test]
fn names_survive_in_any_usual_code_page() {
    assert_reads_as(case("polish.csv"), &army().replace("7th Maine", "Pułk Żuawów"));
    for (encoding, names) in [
        (WINDOWS_1250, ["Pułk Ułanów", "Strzelcy Łęczyccy"]),
        (ISO_8859_2, ["Pułk Śląski", "Strzelcy Łęczyccy"]),
        (WINDOWS_1251, ["Семёновский полк", "Гусары"]),
        (WINDOWS_1253, ["Εύζωνοι", "Πρώτο Σύνταγμα"]),
        (ISO_8859_7, ["Εύζωνοι", "Πρώτο Σύνταγμα"]),
        (WINDOWS_1252, ["Jäger", "Füsiliere"]),
        (WINDOWS_1252, ["1ère Légère", "Chasseurs à pied"]),
        (WINDOWS_1252, ["Dragones de España", "Lee’s Own"]),
    ] {
        let text = army().replace("7th Maine", names[0]).replace("Zouaves d'Orléans", names[1]);
        assert_reads_as(encoding.encode(&text).0, &text);
    }
}

#[test]
fn a_code_page_that_rests_on_one_letter_gets_a_warning() {
    let text = army().replace("Zouaves d'Orléans", "Pułk");
    let Ran { out, err, .. } = with_army(WINDOWS_1250.encode(&text).0).attempt(&CHECK);
    assert!(out.contains("Pułk (Hale)") && err.contains("read as having \"Pułk\""), "{err}");
}

#[test]
fn a_password_is_named() {
    let mut parts = unzipped(&ods(""));
    parts[1].1 = br#"<manifest:manifest><manifest:file-entry manifest:full-path="content.xml"><manifest:encryption-data/></manifest:file-entry></manifest:manifest>"#.into();
    parts[2].1 = vec![0xfe; 64];
    with_army(zipped(&parts)).refused(&CHECK, &["army.csv has a password"]);
    // Newer versions of LibreOffice encrypt all the parts as one.
    parts[2].0 = "encrypted-package".to_owned();
    with_army(zipped(&parts)).refused(&CHECK, &["army.csv has a password"]);
}

#[test]
fn an_empty_file_is_called_empty() {
    let blank = Vec::new();
    for file in [
        Vec::new(),
        b"\xef\xbb\xbf,,\r\n".to_vec(),
        ods(""),
        xlsx(&[("A", &blank), ("B", &blank)], |_| {}),
    ] {
        with_army(file).refused(&CHECK, &["army.csv", "is empty"]);
    }
    for (text, words) in
        [("\u{feff}\r\n", "mine.toml is empty"), ("# soon", "mine.toml has nothing but comments")]
    {
        let dir = TestDir::with_study("system = 'staff-points'\nscenario = 'mine.toml'");
        dir.write("mine.toml", text);
        for study in ["mine.toml", "study.toml"] {
            dir.refused(&["check", study], &[words]);
        }
    }
}
