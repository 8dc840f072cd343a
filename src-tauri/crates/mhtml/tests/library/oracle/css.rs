//! Every URL that CSS can load.

use cssparser::{ParseError, Parser, Token};

use super::{Oracle, Use};

impl Oracle<'_> {
    pub(super) fn css(&self, css: &str) {
        self.tokens(&mut Parser::new(css.trim_start_matches('\u{FEFF}')), None, 0);
    }

    /// `strings` says what a string in this block would be loaded as.
    fn tokens(&self, parser: &mut Parser, strings: Option<Use>, depth: usize) {
        let mut at_rule = String::new();
        while let Ok(token) = parser.next().cloned() {
            let is_namespace = at_rule == "namespace" && depth == 0;
            let usage = if at_rule == "import" { Use::StyleSheet } else { Use::Resource };
            match &token {
                Token::UnquotedUrl(url) if !is_namespace => self.url(url, usage),
                Token::QuotedString(url) if at_rule == "import" => self.url(url, usage),
                Token::QuotedString(url) if let Some(usage) = strings => self.url(url, usage),
                Token::Function(name) => {
                    let name = name.to_ascii_lowercase();
                    self.require(strings.is_none() || name != "var", "var() in place of a URL");
                    let takes_urls = (name == "url" && !is_namespace)
                        || name == "image-set"
                        || name == "-webkit-image-set";
                    let usage = if name == "url" { usage } else { Use::Resource };
                    self.block(parser, takes_urls.then_some(usage), depth);
                }
                Token::ParenthesisBlock | Token::SquareBracketBlock | Token::CurlyBracketBlock => {
                    self.block(parser, None, depth);
                }
                _ => {}
            }
            match token {
                Token::AtKeyword(name) => at_rule = name.to_ascii_lowercase(),
                Token::Ident(_) if is_namespace => {}
                _ => at_rule.clear(),
            }
        }
    }

    fn block(&self, parser: &mut Parser, strings: Option<Use>, depth: usize) {
        let _: Result<(), ParseError<()>> = parser.parse_nested_block(|inner| {
            if depth < 100 {
                self.tokens(inner, strings, depth + 1);
            }
            Ok(())
        });
    }
}
