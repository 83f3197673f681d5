//! The bytes of a text file, however it was saved, as a string.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use grundy_core::{Result, refuse};

/// The detector is slow, so it sees only this many bytes after the first that is not ASCII.
const SAMPLE: usize = 1 << 16;

/// A domain, which tells the detector to favour Windows-1252. Without it, `£3` comes out as `Ł3`.
const WESTERN: &[u8] = b"uk";

/// Reads the encoding that a byte-order mark names, or else the one that `chardetng` detects. Every
/// line of the result ends in a plain `\n`, but perhaps the last, and no byte-order mark is left.
pub fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(b"PK\x03\x04") {
        refuse!("this is a workbook or a zip archive, not a text file; save the sheet as CSV");
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    detector.feed(&bytes[..end], end == bytes.len());
    let (text, encoding, is_malformed) =
        detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        refuse!("this is not text, or is UTF-16 without a byte-order mark; save it as UTF-8 text");
    }
    if is_malformed {
        refuse!("this is not valid {} text; save it as UTF-8", encoding.name());
    }
    // DOS ends a file with control-Z. Files that were joined have marks in the middle.
    let mut text = text.trim_end_matches('\x1a').replace('\u{feff}', "");
    for ending in ["\r\r\n", "\r\n", "\r"] {
        if text.contains(ending) {
            text = text.replace(ending, "\n");
        }
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "caf\u{e9} \u{2013} 1\nsecond line\n";

    #[test]
    fn a_workbook_is_told_apart_from_text() {
        assert!(decode(b"PK\x03\x04\x14\0").unwrap_err().to_string().contains("as CSV"));
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        let marked = format!("\u{feff}{TEXT}");
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [TEXT.as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(decode(bytes).unwrap(), TEXT);
        }
        assert_eq!(decode(b"caf\xe9 \x96 1\nsecond line\n").unwrap(), TEXT);
        assert_eq!(decode(b"").unwrap(), "");
    }

    #[test]
    fn names_in_a_legacy_encoding_are_not_garbled() {
        for (text, encoding) in [
            ("камень,0,1\nножницы,1,0\nбумага,1,1\n", encoding_rs::WINDOWS_1251),
            ("£3,£1\n£1,£4\n", encoding_rs::WINDOWS_1252),
            ("グー,0,1\nチョキ,1,0\nパー,1,1\n", encoding_rs::SHIFT_JIS),
        ] {
            assert_eq!(decode(&encoding.encode(text).0).unwrap(), text);
        }
    }

    #[test]
    fn a_long_file_is_decoded_past_the_sample() {
        let text = "é€".repeat(SAMPLE);
        assert_eq!(decode(text.as_bytes()).unwrap(), text);
    }

    #[test]
    fn every_line_ending_becomes_a_newline() {
        assert_eq!(decode(b"a\r\nb\rc\r\r\nd\n\x1a").unwrap(), "a\nb\nc\nd\n");
    }

    #[test]
    fn what_is_not_text_is_refused() {
        for bytes in [
            &b"\x1f\x8b\x08\0\0\0 compressed"[..],
            b"a\0b\0",
            b"\xff\xfea\0b",
            b"\xff\xfe\0\0a\0\0\0",
        ] {
            assert!(decode(bytes).unwrap_err().to_string().contains("save it as UTF-8"));
        }
    }
}
