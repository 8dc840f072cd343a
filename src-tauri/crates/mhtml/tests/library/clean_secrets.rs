//! A secret is planted in each place that an archive offers, and is in no byte of its clean copy.

use encodify::base64::STANDARD;
use mhtml::clean::{CleanOptions, Edit};
use mhtml::{Archive, OutputFormat};

use crate::build::{PNG, archive, at, page, part};
use crate::dice::Dice;
use crate::every_byte::has;

// `@` stands for the secret as text or in a value, `~` in an address, `^` in CSS, and `$` where it can have no escape.
// `SAME` is spelled alike each time, and `SPLIT` has tags inside it.

const UNSEEN_IN_PAGES: &[&str] = &[
    "<!-- $ -->",
    "<![CDATA[$]]>",
    "<?php $ ?>",
    "<script>let a = '$'</script>",
    "<script type=application/ld+json>{\"a\":\"$\"}</script>",
    "<template><p>@</template>",
    "<meta name=description content='@'>",
    "<meta name='@' content=a>",
    "<meta name=viewport content='@'>",
    "<link rel=canonical href=/~>",
    "<link rel=icon href=/secret.svg>",
    "<base target='@'>",
    "<p hidden>@</p>",
    "<p hidden='@'>a</p>",
    "<div style=display:none><b>@</b></div>",
    "<p style=visibility:hidden>@</p>",
    "<p style=opacity:0>@</p>",
    "<p class=gone>@</p>",
    "<p style='position:absolute;left:-9999px'>@</p>",
    "<dialog>@</dialog>",
    "<div popover>@</div>",
    "<video>@</video>",
    "<select><option>a<option value='@'>@</select>",
    "<select><option value='@'>a</select>",
    "<datalist><option>@</datalist>",
    "<input type=hidden name='@' value='@'>",
    "<input class=gone value='@'>",
    "<input type=password value='$'>",
    "<input type=checkbox value='@'>",
    "<input value=a placeholder='@'>",
    "<textarea class=gone>@</textarea>",
    "<form action=/~ name='@'></form>",
    "<p data-user='@-a' data-$ $=a title='@' aria-label='@' aria-description='@' itemid='@'>a</p>",
    "<p class='a @-a' id='@-a'>a</p>",
    "<p class='menu-@'>a</p>",
    "<p lang='@' role='@' align='@' dir='@' data-state='@'>a</p>",
    "<x-$>a</x-$>",
    "<time datetime='@'>a</time>",
    "<q cite=/~>a</q>",
    "<a name='@' target='@' rel='@' download='@' ping=/~ href=/a>a</a>",
    "<a href='/a?s=~&id=~&~#~'>a</a>",
    "<a href='https://~:~%40b.example/a;s=~'>a</a>",
    "<a href=https://u:~\u{1}b.example/>a</a>",
    "<a href=/reset/9f3Kq7~8x2Lm4Zp6w1>a</a>",
    "<a href=mailto:~\u{1}b.example>a</a>",
    "<a href='#~'>a</a>",
    "<a href=file:///Users/~/a>a</a>",
    "<a href=/notes.txt>a</a>",
    "<img src=/~.png alt=a>",
    "<img src=/a.png data-src=/~ srcset='/~ 2x'>",
    "<img hidden src=/secret.svg alt='@'>",
    "<picture><source srcset=/secret.svg><img hidden></picture>",
    "<div class=gone style='background:url(/secret.svg)'></div>",
    "<iframe hidden src=/secret.html></iframe>",
    "<iframe hidden srcdoc='@'></iframe>",
    "<iframe width=1 height=1 src=/secret.html></iframe>",
    "<iframe src=/~ name='@' title='@'>$</iframe>",
    "<iframe srcdoc='<title>$</title>a'></iframe>",
    "<object data=/~><param value='@'></object>",
    "<div><template shadowrootmode=open>a</template>@</div>",
    "<p style='--a:\"^\";^:0;mso-comment-author:^;/*$*/'>a</p>",
    "<svg><title>@</title><desc>@</desc><metadata>@</metadata><g id='@-a' inkscape:label='@'>@</g><sodipodi:a b='@'/></svg>",
    "<svg><defs><text>@</text></defs><symbol id=s><text>@</text></symbol><text display=none>@</text><path d='@'/></svg>",
    "<img src=/drawing.svg>",
    "<img src=/a.jpg><img src=/a.png><img src=/a.gif><img src=/a.webp>",
    "<img src='data:image/png;a=$;base64,PICTURE'>",
    "<noscript class=side>@</noscript>",
    "<div style='--p:url(/secret.svg)'><i class=side style=background:var(--p)></i></div><i style=background:var(--p)></i>",
    "<input value='@' style=-webkit-text-security:disc>",
    "<style>.pin{-webkit-text-security:disc}</style><input class=pin value='@'>",
    "<i class=material-icons>home<b hidden>@</b></i>",
    "<svg><g opacity=0.0><text>@</text></g></svg>",
    "<style>.card{.logo{background:url(/secret.svg)}}</style><p class=card><i class='logo side'></i></p><i class=logo></i>",
    "<style>.gone{fill:url(#p)}</style><svg hidden><pattern id=p><text>@</text></pattern></svg>",
    "<span class=msoDel><del>@</del></span>",
    "<ins cite=mailto:~>a</ins>",
    "<div style='mso-element:comment'>@</div>",
    "<div class=side><p>@<img src=/secret.svg alt='@'><i class=logo></i></div><i class=side-logo></i>",
];
const UNSEEN_IN_SHEETS: &[&str] = &[
    "/* $ */",
    ".^{color:red}",
    "#^,p{color:red}",
    "p[data-user=^]{color:red}",
    "p{^:red}",
    ":root{--a:'^';--^:0}",
    "p{background:url(/~.png)}",
    ".gone::after{content:'x^'}",
    "p::before{content:'x^';display:none}",
    ".gone{background:url(/secret.svg)}",
    ".side .logo{background:url(/secret.svg)}",
    "\u{1}font-face{font-family:^;src:local(a)}",
    "\u{1}keyframes ^{to{top:0}}",
    "\u{1}^ a{b{top:0}}",
    "\u{1}page{\u{1}top-left{content:'^'}}",
    "\u{1}media print{.^{top:0}}",
    "\u{1}import '/~.css';",
    "\u{1}namespace a '$';",
];
/// These stay in a clean copy, unless the secret is blacked out.
const SHOWN_IN_PAGES: &[&str] = &[
    "<p>@</p>",
    "<p>a@b</p>",
    "<svg><g visibility=hidden><text visibility=visible>@</text></g></svg>",
    "<p>SPLIT</p>",
    "<details><p>@</details>",
    "<textarea>@</textarea>",
    "<select><optgroup label='@'><option>@</select>",
    "<input value='@'><input placeholder='@'>",
    "<img src=/a.png alt='@'>",
    "<a href=/people/~>a</a>",
    "<a href=https://$.example/>a</a>",
    "<a href=mailto:~\u{1}b.example>@\u{1}b.example</a>",
    "<a href='#SAME'>a</a><p id=SAME>a</p>",
    "<label for=SAME>a</label><input id=SAME>",
    "<style>.^,#^,x-^,[data-a*=^],[data-^]{top:0}</style><x-$ class='@' id='@' data-a='@' data-$>a</x-$>",
    "<style>.a::after{content:attr(data-a)}</style><p class=a data-a='@'>a</p>",
    "<font face='@'>a</font><p style='font-family:^;color:^'>a</p>",
    "<div><template shadowrootmode=open><slot name='@'></slot><b part='@'>@</b></template><b slot='@'>a</b></div>",
    "<svg><linearGradient id='@'/><text fill='url(#$)' font-family='@'>SPLIT</text></svg>",
    "<img src=/secret.svg>",
    "<iframe src=/secret.html></iframe>",
    "<iframe srcdoc='<p>$'></iframe>",
    "<iframe src=/notes.txt></iframe>",
    "<a href=/secret.html>a</a>",
    "<math><semantics><mtext>@</mtext><annotation encoding=application/x-tex>\\text{@}</annotation></semantics></math>",
    "<map name='@'><area alt='@' href=/~></map><img src=/a.png usemap='#@'>",
    "<img src='data:image/svg+xml,<svg xmlns=\"http://www.w3.org/2000/svg\"><text>~</text></svg>'>",
];
const SHOWN_IN_SHEETS: &[&str] = &[
    "p::after{content:'^'}",
    "p{--^:'^';top:var(--^)}",
    "p{animation:^}\u{1}keyframes ^{to{top:0}}",
    "p{font-family:'^'}\u{1}font-face{font-family:^;src:local(^)}",
    "\u{1}layer ^;",
    "\u{1}media (^){p{top:0}}",
    "p:not(.^){top:1^;left:^(0);grid-area:^}",
    "p{background:url(/secret.svg)}",
    "p{font-family:f}\u{1}font-face{font-family:f;src:url(/a.ttf)}",
];

struct Planter {
    dice: Dice,
    secret: String,
}

impl Planter {
    fn new(seed: u64) -> Self {
        let mut dice = Dice(0x9E37_79B9_7F4A_7C15 ^ seed);
        Self { secret: (0..9).map(|_| char::from(b"gjkmnpqrwxyz"[dice.below(12)])).collect(), dice }
    }

    /// In a random letter case, with some letters escaped.
    fn spelled(&mut self, escape: fn(char) -> String) -> String {
        let spell = |letter: char| {
            let letter = if self.dice.below(2) == 0 { letter.to_ascii_uppercase() } else { letter };
            if self.dice.below(3) == 0 { escape(letter) } else { letter.into() }
        };
        self.secret.clone().chars().map(spell).collect()
    }

    /// The character 1 stands for a real `@`.
    fn plant(&mut self, place: &str) -> String {
        let fill = |sign| match sign {
            '@' => self.spelled(|letter| format!("&#{};", letter as u8)),
            '~' => self.spelled(|letter| format!("%{:X}", letter as u8)),
            '^' => self.spelled(|letter| format!("\\{:x} ", letter as u8)),
            '$' => self.spelled(String::from),
            '\u{1}' => "@".into(),
            other => other.into(),
        };
        let filled: String = place.chars().map(fill).collect();
        filled
            .replace("SAME", &self.secret)
            .replace("SPLIT", &self.spelled(|letter| format!("<tspan>{letter}\u{AD}</tspan>")))
            .replace("PICTURE", &STANDARD.encode(self.png()))
    }

    fn png(&self) -> Vec<u8> {
        [
            PNG,
            &[0; 17],
            b"\0\0\0\x0BtEXta\0",
            self.secret.as_bytes(),
            &[0; 8],
            b"IEND\0\0\0\0",
            self.secret.as_bytes(),
        ]
        .concat()
    }

    fn pictures(&self) -> [Vec<u8>; 4] {
        let secret = self.secret.as_bytes();
        let segment = |marker: u8| [&[0xFF, marker, 0, 11], secret].concat();
        let jpeg = [
            &[0xFF, 0xD8][..],
            &[0xE0, 0xE1, 0xE2, 0xED, 0xEE, 0xFE].map(segment).concat(),
            b"\xFF\xDA\0\x02a\xFF\xD9",
            secret,
        ]
        .concat();
        let gif =
            [b"GIF89a\x01\0\x01\0\0\0\0!\xFE\x09", secret, b"\0!\xFF\x09", secret, b"\0;", secret]
                .concat();
        let webp = [
            b"RIFF\x34\0\0\0WEBPVP8X\x0A\0\0\0\x0C\0\0\0\0\0\0\0\0\0XMP \x09\0\0\0",
            secret,
            b"\0",
        ]
        .concat();
        [
            at("image/jpeg", "/a.jpg", jpeg),
            at("image/png", "/a.png", self.png()),
            at("image/gif", "/a.gif", gif),
            at("image/webp", "/a.webp", webp),
        ]
    }

    /// Each place stands in the page, a frame, a `srcdoc` or a shadow root.
    fn archive(&mut self, in_pages: &[&str], in_sheets: &[&str], title: &str) -> Vec<u8> {
        let (html, css) = (self.plant(&in_pages.concat()), self.plant(&in_sheets.concat()));
        let sheet = if self.dice.below(2) == 0 {
            format!("<style>{css}</style>")
        } else {
            "<link rel=stylesheet href=/a.css>".into()
        };
        let body = format!("{sheet}<style>.gone{{display:none}}</style><p>Pond</p>{html}");
        let root = match self.dice.below(4) {
            0 => body.clone(),
            1 => "<iframe src=/frame.html></iframe>".into(),
            2 => format!("<iframe srcdoc=\"{}\"></iframe>", htmlize::escape_attribute(&body)),
            _ => format!("<div><template shadowrootmode=open>{body}</template></div>"),
        };
        let svg = |inner: &str| format!("<svg xmlns='http://www.w3.org/2000/svg'>{inner}</svg>");
        let font: Vec<u8> =
            format!("Made for {}", self.secret).encode_utf16().flat_map(u16::to_be_bytes).collect();
        let others = [
            page(self.plant(&format!("<!DOCTYPE html SYSTEM '$'><title>{title}</title>")) + &root),
            at("text/html", "/frame.html", body),
            at("text/css", "/a.css", css),
            at("text/html", "/secret.html", self.plant("<title>@</title><p>@")),
            at("text/plain", "/notes.txt", self.plant("$")),
            at("image/svg+xml", "/secret.svg", self.plant(&svg("<text>@</text>"))),
            at("image/svg+xml", "/drawing.svg", self.plant(&svg("<!--$--><desc>@</desc><style>.a{display:none}.^{top:0}</style><text class='a'>@</text><g id='@'/>"))),
            at("font/ttf", "/a.ttf", [b"\0\x01\0\0\0".as_slice(), &font].concat()),
            part(&self.plant("Content-Type: text/plain; name=$.txt\nContent-ID: <$>\nContent-Location: /~"), self.plant("$")),
        ];
        let headers = "From: <Saved by Blink>\r\nX-User: $\r\nSubject: $\r\nSnapshot-Content-Location: https://u:~\u{1}site.example/a?s=~#~\r\n";
        [self.plant(headers).into_bytes(), archive(&[&others[..], &self.pictures()].concat())]
            .concat()
    }

    fn some_of<'a>(&mut self, places: &[&[&'a str]]) -> Vec<&'a str> {
        places.concat().into_iter().filter(|_| self.dice.below(6) == 0).collect()
    }

    fn is_in_copy(&self, file: &[u8], redacts: bool) -> bool {
        let mut options = CleanOptions::default();
        options.edits.push(Edit::Remove(".side".into()));
        if redacts {
            options.edits.push(Edit::Redact(self.secret.clone()));
        }
        let copy = Archive::from_bytes(file).unwrap().clean_copy(&options).unwrap();
        [OutputFormat::Mhtml, OutputFormat::Html].into_iter().any(|format| {
            let mut written = Vec::new();
            copy.write(format, &mut written).unwrap();
            has(&written, &self.secret)
        })
    }
}

/// Each place by itself, as those of a page and those of a sheet.
fn one_by_one<'a>(
    in_pages: &'a [&str],
    in_sheets: &'a [&str],
) -> impl Iterator<Item = (&'a [&'a str], &'a [&'a str])> {
    in_pages
        .chunks(1)
        .map(|one| (one, &[][..]))
        .chain(in_sheets.chunks(1).map(|one| (&[][..], one)))
}

#[test]
fn what_no_page_shows_is_in_no_byte_of_a_clean_copy() {
    let mut leaks = Vec::new();
    for (seed, (in_pages, in_sheets)) in (0..).zip(one_by_one(UNSEEN_IN_PAGES, UNSEEN_IN_SHEETS)) {
        let mut planter = Planter::new(seed);
        let file = planter.archive(in_pages, in_sheets, "Pond");
        if planter.is_in_copy(&file, false) {
            leaks.push((in_pages, in_sheets));
        }
    }
    assert_eq!(leaks, []);
}

#[test]
fn what_a_page_shows_stays_until_it_is_blacked_out() {
    for (seed, (in_pages, in_sheets)) in (0..).zip(one_by_one(SHOWN_IN_PAGES, SHOWN_IN_SHEETS)) {
        let mut planter = Planter::new(seed);
        let file = planter.archive(in_pages, in_sheets, "Pond");
        assert_eq!(
            [false, true].map(|redacts| planter.is_in_copy(&file, redacts)),
            [true, false],
            "{in_pages:?} {in_sheets:?}"
        );
    }
}

#[test]
fn no_mix_of_places_gives_a_secret_away_which_a_plain_export_has() {
    for seed in 1000..1060 {
        let (mut planter, redacts) = (Planter::new(seed), seed % 2 == 0);
        let (shown_in_pages, shown_in_sheets) =
            if redacts { (SHOWN_IN_PAGES, SHOWN_IN_SHEETS) } else { (&[][..], &[][..]) };
        let in_pages = planter.some_of(&[UNSEEN_IN_PAGES, shown_in_pages]);
        let in_sheets = planter.some_of(&[UNSEEN_IN_SHEETS, shown_in_sheets]);
        let (file, mut export) = (
            planter.archive(&in_pages, &in_sheets, if redacts { "@" } else { "Pond" }),
            Vec::new(),
        );
        Archive::from_bytes(&*file)
            .unwrap()
            .convert(OutputFormat::Html, &mut export, &Default::default())
            .unwrap();
        assert!(
            has(&export, &planter.secret) && !planter.is_in_copy(&file, redacts),
            "{seed}: {in_pages:?} {in_sheets:?}"
        );
    }
}
