//! Knows a date that a spreadsheet has made of something else, and saved as text.

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// As spreadsheets shorten them in English, German, French, Spanish, Italian, Dutch, Polish, Russian and
/// Greek.
const MONTHS: &str = "jan feb mar apr may jun jul aug sep sept oct nov dec mrz mär mai okt dez \
                      janv févr mars avr juin juil août déc ene abr ago dic gen mag giu lug set ott \
                      mrt mei sty lut kwi maj cze lip sie wrz paź lis gru янв фев мар апр май \
                      июн июл авг сен окт ноя дек ιαν φεβ μαρ απρ μαϊ ιουν ιουλ αυγ σεπ οκτ νοε δεκ";

/// Like 04-mar, 4. mai, 3/4/2002 or 2002-03-04, in small letters. A name like "1 mar" or "2-marines"
/// is not.
pub fn looks_like_a_date(text: &str) -> bool {
    const SEPARATORS: [char; 3] = ['-', '/', '.'];

    let is_a_day = |day: &&str| day.len() >= 8 && day.ends_with(|last: char| last.is_ascii_digit());
    let without_time = text.contains(':').then(|| text.split([' ', 't']).next().filter(is_a_day));
    let day = without_time.flatten().unwrap_or(text);
    let is_separator =
        |sign| SEPARATORS.contains(&sign) || sign == ' ' && day.matches(' ').count() == 2;
    let parts: Vec<_> =
        day.split(is_separator).map(str::trim).filter(|part| !part.is_empty()).collect();
    let numbers = parts.iter().filter(|part| is_digits(part)).count();
    let has_a_month =
        parts.iter().any(|part| MONTHS.split_whitespace().any(|month| month == *part));
    match (parts.len(), numbers) {
        (3, 3) => parts.iter().any(|part| part.len() == 4 || part.starts_with('0')),
        (2, 1) | (3, 2) => has_a_month,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_told_from_the_names_of_regiments() {
        let dates = "05-jan,jan-05,5-mar-24,05. mai,05.sty,05-janv.,1/5/2024,01/05/24,2024-01-05,\
                     04.мар,4-μαρ,4 mar 2002,2024-01-05t00:00:00,1/5/2024 0:00";
        let names = "1 maryland,1-marines,2 mar,may 1,1/5,1/24 foot,4-3-2,augusta-2,1st/5th,2/1/3";
        assert_eq!(dates.split(',').find(|date| !looks_like_a_date(date)), None);
        assert_eq!(names.split(',').find(|name| looks_like_a_date(name)), None);
    }
}
