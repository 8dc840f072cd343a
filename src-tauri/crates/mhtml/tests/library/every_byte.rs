//! Reads a file as someone would who is after a secret, with none of the library's code.

use encodify::base64::STANDARD;

/// Whether `secret` is in any decoding of any header, part or `data:` URL, in any letter case, also with the tags left out.
pub fn has(file: &[u8], secret: &str) -> bool {
    let secret = secret.to_lowercase();
    let message = mailparse::parse_mail(file).ok().filter(|message| !message.subparts.is_empty());
    let Some(message) = message else { return is_in(file, &secret) };
    message.parts().any(|part| {
        part.headers.iter().any(|header| {
            is_in(format!("{}: {}", header.get_key(), header.get_value()).as_bytes(), &secret)
        }) || (part.subparts.is_empty() && is_in(&part.get_body_raw().unwrap(), &secret))
    })
}

fn is_in(bytes: &[u8], secret: &str) -> bool {
    // UTF-16 has a zero beside each of these letters.
    let text = String::from_utf8_lossy(bytes).replace(['\0', '\u{AD}', '\u{200B}'], "");
    let mut readings = vec![text.clone()];
    for _ in 0..3 {
        let last = readings.last().unwrap();
        let decoded = percent_encoding::percent_decode_str(last).decode_utf8_lossy();
        readings.push(without_css_escapes(&htmlize::unescape(decoded)));
    }
    let without_tags = |text: &String| {
        text.split('<').map(|rest| rest.split_once('>').map_or(rest, |(_, text)| text)).collect()
    };
    readings.extend(readings.iter().map(without_tags).collect::<Vec<String>>());
    let mut embedded = text.split(";base64,").skip(1).filter_map(|rest| {
        STANDARD
            .decode(rest.split(|c: char| !c.is_ascii_alphanumeric() && !"+/=".contains(c)).next()?)
            .ok()
    });
    readings.iter().any(|text| text.to_lowercase().contains(secret))
        || embedded.any(|bytes| is_in(&bytes, secret))
}

fn without_css_escapes(text: &str) -> String {
    let mut pieces = text.split('\\');
    let mut plain = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let len = piece.bytes().take(6).take_while(u8::is_ascii_hexdigit).count();
        plain.extend(u32::from_str_radix(&piece[..len], 16).ok().and_then(char::from_u32));
        plain += piece[len..].strip_prefix(' ').unwrap_or(&piece[len..]);
    }
    plain
}
