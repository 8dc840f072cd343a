//! The names by which frameworks, editors and sites mark what an element is for. To know one more of
//! them, add its name here. The names for authors and dates are in `about`, and those for the main
//! content in `main`. A new list for classes or ids also goes into `known_names.rs`, so that a clean copy keeps them.
//!
//! A list of classes or attributes is matched whole. A list of `_SUBSTRINGS` is matched anywhere in a
//! class or an id, in any letter case. [`Words`] are matched against the words of such a name.

use super::names::Words;
use crate::document::CalloutKind;

/// The element by which a clean copy says that it is one. Like a saver's bar, it is no content.
pub const EDIT_NOTICE: &str = "mhtml-edited";
/// A clean copy marks its folded boxes with this attribute, since what told them from hidden ones may be gone.
pub const CLOSED_PANEL: &str = "data-mhtml-closed";

// Code.

/// The boxes of highlighters and editors that use no `<pre>`, and give each line an element. A box in a
/// fixed-width font that keeps its white space is found by its style, and needs no entry.
pub const CODE_BOX_CLASSES: &[&str] = &[
    "syntaxhighlighter",      // SyntaxHighlighter 2 and 3
    "dp-highlighter",         // SyntaxHighlighter 1
    "CodeMirror-code",        // CodeMirror 5
    "cm-content",             // CodeMirror 6
    "js-file-line-container", // GitHub
    "ltx_listing",            // LaTeXML
    "view-lines",             // Monaco
];
/// Monaco's lines are not in their order in this box.
pub const REORDERED_LINES_CLASS: &str = "view-lines";
pub const LINE_NUMBER_CLASSES: &[&str] = &["ln", "lnt", "ltx_tag_listingline"];
pub const LINE_NUMBER_SUBSTRINGS: &[&str] =
    &["lineno", "linenum", "line-num", "gutter", "ln-num", "blob-num", "lnum"];
pub const CODE_TOOLBAR_CLASSES: &[&str] = &["toolbar", "tools"];
/// What stands before the name of the language in a class. The longer of two alike comes first.
pub const LANGUAGE_PREFIXES: &[&str] =
    &["highlight-source-", "highlight-", "mw-highlight-lang-", "language-"];
/// Other boxes use this one for a human language, so it counts only on `pre` and `code`.
pub const SHORT_LANGUAGE_PREFIX: &str = "lang-";
pub const LANGUAGE_ATTRIBUTES: &[&str] = &["data-lang", "data-language", "data-mode-id", "lang"];
/// Pandoc and highlight.js put the language right after these.
pub const CLASSES_BEFORE_LANGUAGE: &[&str] = &["sourceCode", "hljs"];
/// SyntaxHighlighter puts the language last among the classes of this box, after its options.
pub const CLASS_WITH_LANGUAGE_LAST: &str = "syntaxhighlighter";
/// SyntaxHighlighter's settings stand in the first of these that an element has.
pub const BRUSH_ATTRIBUTES: &[&str] = &["data-syntaxhighlighter-params", "class"];
/// The text of a button that copies code has this in it, in English, French, Spanish and Italian.
pub const COPY_STEM: &str = "cop";
/// The names of languages, as the banner of a block of code shows them.
pub const LANGUAGES: &str = "apache arduino asm assembly astro awk bash bat batch c c# c++ clojure cmake cmd \
    console cpp cs csharp css csv cuda dart dax diff docker dockerfile dotenv elixir erlang fortran gdscript \
    glsl go golang gradle graphql groovy haskell hcl html http ini java javascript js json json5 jsonc jsx julia \
    kotlin latex less lisp lua makefile markdown matlab md mermaid mysql nginx nix objc objective-c ocaml pascal \
    perl php pgsql plaintext powershell prisma prolog properties protobuf py python python3 r rb regex rs ruby \
    rust sass scala scheme scss sh shell solidity sql svelte swift terraform tex text toml ts tsx txt typescript \
    vb vba vbnet verilog vim vue xml yaml yml zig zsh";
/// Ruby and Julia are also the names of people, in a box with one of these.
pub const PERSON_SUBSTRINGS: &[&str] = &["author", "username", "user-name", "sender", "nick"];
/// The text of a button beside code has one of these words.
pub const CODE_ACTIONS: &str = "copy copied copier copiar copia kopieren kopiëren kopiuj kopyala salin копировать \
    скопировать копіювати نسخ 复制 复制代码 複製 複製程式碼 コピー コピーする コードをコピーする 복사 복사하기 run exécuter \
    ejecutar ausführen 运行 実行 실행 edit modifier editar bearbeiten 编辑 download télécharger 下载 wrap raw code";
/// It may have these too, and the name of a language.
pub const WORDS_BESIDE_ACTION: &str =
    "to clipboard snippet lines plain le el il código codice kod kodu код الكود 코드";

// Formulas.

pub const FORMULA_CLASSES: &[&str] = &[
    "katex",
    "mwe-math-element",
    "MathJax",
    "MathJax_Display",
    "MathJax_CHTML",
    "MathJax_SVG",
    "MathJax_SVG_Display",
    "MathJax_MathML",
    "MathJax_Preview",
    "MJXc-display",
    "mjx-chtml",
];
/// A formula in one of these stands on a line of its own.
pub const DISPLAYED_FORMULA_CLASSES: &[&str] =
    &["MathJax_Display", "MathJax_SVG_Display", "MJXc-display", "katex-display"];
/// MathJax shows this before the formula that it stands in for.
pub const FORMULA_PREVIEW_CLASSES: &[&str] = &["MathJax_Preview"];
/// MathJax keeps the TeX of a typeset formula in this attribute inside it, and Gemini in the second around it.
pub const TEX_ATTRIBUTE_INSIDE: &str = "data-latex";
pub const TEX_ATTRIBUTE_AROUND: &str = "data-math";
/// A picture with one of these has TeX as its alternative text.
pub const FORMULA_PICTURE_CLASSES: &[&str] = &["tex", "latex"];
/// So has one with one of these in its class or its address, if that text has a command in it.
pub const FORMULA_PICTURE_SUBSTRINGS: &[&str] = &["tex", "math", "equation", "formula"];
/// These hold the TeX of a drawing inside their element.
pub const TEX_ATTRIBUTES: &[&str] = &["data-formula", "data-latex", "data-tex", "data-math"];

/// The address of a picture that a server draws from TeX has one of these in its path.
pub const FORMULA_SERVERS: &[&str] = &["latex", "tex.cgi", ".image", "equation", "math", "chart"];
/// The TeX is in one of these parameters, or else is the whole query.
pub const TEX_PARAMETERS: &[&str] = &["latex", "tex", "math", "formula", "chl"];

// Answers, ratings and prices.

pub const OPTION_WORDS: Words = Words::new("option answer choice");
pub const CHOSEN_WORDS: Words = Words::new("selected checked chosen");
pub const DONE_CLASSES: &[&str] = &["done", "completed", "complete"];
pub const TASK_LIST_SUBSTRINGS: &[&str] = &["task-list", "tasklist", "todo-list", "checklist"];
/// A rating has one of the first before its number, or one of the second after it.
pub const RATING_WORDS: &[&str] =
    &["rated", "rating", "bewertung", "valoración", "рейтинг", "оценка", "별", "星"];
pub const STAR_WORDS: &[&str] = &[
    "star",
    "stars",
    "stern",
    "sterne",
    "sternen",
    "étoile",
    "étoiles",
    "estrella",
    "estrellas",
    "estrelas",
    "stelle",
    "sterren",
    "gwiazdek",
    "звезд",
    "звёзд",
    "yıldız",
    "نجوم",
    "星",
    "별",
];

// Copies.

/// The slides that a carousel repeats at its ends have one of these in a class.
pub const CLONE_SUBSTRINGS: &[&str] = &["clone", "slide-duplicate"];
/// So has a header that stays in sight, if its style does not tell.
pub const STICKY_SUBSTRINGS: &[&str] = &["sticky", "fixed", "floating"];
/// With these around it, an alternative text still says no more than the name beside the picture.
pub const WORDS_FOR_PICTURE: &[&str] = &[
    "photo",
    "picture",
    "image",
    "avatar",
    "logo",
    "icon",
    "favicon",
    "thumbnail",
    "profile",
    "user",
    "of",
    "for",
];
/// OneNote's guess at the words in a picture starts with one of these.
pub const MACHINE_ALT_PREFIXES: &[&str] = &[
    "Machine generated alternative text",
    "Computergenerierter Alternativtext",
    "Texte de remplacement généré par une machine",
    "Texto alternativo generado por el equipo",
    "计算机生成了可选文字",
];

// Tables and messages that are made of boxes.

pub const ROW_WORDS: Words = Words::new("row tr");
pub const CELL_WORDS: Words = Words::new("cell td th");
pub const HEADER_WORDS: Words = Words::new("header head heading thead th");
/// A chat may give the role of a heading to a box with such a name.
pub const MESSAGE_WORDS: Words = Words::new("query prompt message msg bubble");

// Callouts and notes.

pub const CALLOUT_CLASSES: &[&str] = &[
    "admonition",
    "admonitionblock",
    "callout",
    "alert",
    "markdown-alert",
    "notecard",
    "confluence-information-macro",
];
/// The last word of a class that says what a callout is for.
pub const CALLOUT_KINDS: &[(CalloutKind, &[&str])] = &[
    (CalloutKind::Warning, &["warning", "warn", "attention"]),
    (CalloutKind::Caution, &["caution", "danger", "error"]),
    (CalloutKind::Important, &["important"]),
    (CalloutKind::Tip, &["tip", "hint", "success"]),
    (
        CalloutKind::Note,
        &["note", "info", "information", "seealso", "admonition", "callout", "notecard"],
    ),
];
pub const SIDE_NOTE_SUBSTRINGS: &[&str] =
    &["sidenote", "side-note", "marginnote", "margin-note", "footnote"];
/// The fragment of a link to a footnote has one of these in it.
pub const NOTE_FRAGMENTS: &[&str] = &["note", "fn", "ftn", "edn"];
/// The fragment of a link from a footnote back to its mark has one of these in it.
pub const WAY_BACK_FRAGMENTS: &[&str] = &["cite_ref", "fnref", "ftnref", "ednref"];

// Controls.

/// These name the panel that a control opens.
pub const TARGET_ATTRIBUTES: &[&str] = &["aria-controls", "data-target", "data-bs-target"];
/// These tell Bootstrap what to do with a control.
pub const TOGGLE_ATTRIBUTES: &[&str] = &["data-toggle", "data-bs-toggle"];
/// Such an attribute has this value on the button of a panel that slides open.
pub const COLLAPSE_TOGGLE: &str = "collapse";
/// A control is a tab if such an attribute has one of these values.
pub const TAB_TOGGLES: &[&str] = &["tab", "pill", "list"];
/// These are on the dots of a carousel.
pub const SLIDE_DOT_ATTRIBUTES: &[&str] = &["data-slide-to", "data-bs-slide-to"];
/// MediaWiki's collapsed box has all of these.
pub const WIKI_COLLAPSED_SUBSTRINGS: &[&str] = &["collapsed", "collapsible"];
/// These are on the button in the head of a wiki's collapsed box.
pub const WIKI_TOGGLE_SUBSTRINGS: &[&str] = &["toggle", "collapsebutton"];
/// A box with one of these opens the one after it, whatever its tag.
pub const TOGGLE_SUBSTRINGS: &[&str] =
    &["toggler", "expand-control", "expander", "readmore", "read-more", "show-more"];
/// So does a button whose text starts with one of these.
pub const SHOWING_WORDS: &[&str] = &["show ", "reveal ", "显示", "查看", "afficher ", "mostrar "];
/// How the text of a button that offers the rest starts.
pub const OFFERS: &[&str] = &[
    "read more",
    "show more",
    "see more",
    "view more",
    "show all",
    "show full",
    "read full",
    "expand",
    "continue reading",
    "mehr anzeigen",
    "mehr lesen",
    "weiterlesen",
    "voir plus",
    "lire la suite",
    "ver más",
    "leer más",
    "ver mais",
    "читать далее",
    "показать",
    "展开",
    "显示全部",
    "阅读全文",
    "查看更多",
    "続きを読む",
    "もっと見る",
    "더보기",
];

// Tabs, slides and other panels of the content. A strip is the row of a set of tabs, and a deck is the
// row of their panels, of which one shows at a time.

/// Tabs that a framework pairs with their panels by their order.
pub struct TabWidget {
    /// The strip's attribute, written without `data-`. A page may have it in either form.
    pub strip_attribute: &'static str,
    /// The box around the panels has this class, and follows the strip.
    pub deck_class: &'static str,
}

/// Tabs with ARIA's roles, with Bootstrap's attributes or with "tab" in a class need no entry.
pub const TAB_WIDGETS: &[TabWidget] = &[
    TabWidget { strip_attribute: "uk-switcher", deck_class: "uk-switcher" }, // UIkit
];
/// In a list with such a name, each link that names its panel by a fragment is a tab.
pub const LINK_STRIP_WORDS: Words = Words::new("tabs tablist tabnav");
/// These name a strip whose tabs go by their order, or its labels. A word counts only if it has "tab" in
/// it. Any other mark belongs in [`TAB_WIDGETS`].
pub const STRIP_WORDS: Words = Words::new("tab tabs tabbed tablist tabnav tabbar tablinks tabitem");
/// These name the panels after such a strip, or the box around them.
pub const PANEL_WORDS: Words =
    Words::new("tab tabs tabbed tabcontent tabpane tabpanel pane panes panel panels");
/// Of several siblings with one of these, one shows at a time.
pub const DECK_CLASSES: &[&str] = &["carousel-item", "tab-pane"];
/// A closed box with one of these is a panel, even if no control is found for it.
pub const PANEL_CLASSES: &[&str] = &["collapse", "tabbed-block", "mw-collapsible-content"];
pub const FOLD_SUBSTRINGS: &[&str] =
    &["spoiler", "accordion", "collapsible", "collapse-item", "faq"];
pub const SPOILER_SUBSTRINGS: &[&str] = &["spoiler"];
/// A page of many megabytes is searched for folds if it has one of these, or a mark that HTML itself defines.
pub const FOLD_MARKERS_OF_LONG_PAGES: &[&str] = &["-toggle", "spoiler", "accordion", "collaps"];
/// reveal.js has the slides of a talk in a box with this class.
pub const TALK_CLASS: &str = "slides";
/// The class of a carousel's slide is this word, or ends in it after `-` or `_`.
pub const SLIDE_WORD: &str = "slide";
/// Radix and its like say with this attribute and this value that a box is closed.
pub const CLOSED_STATE: [&str; 2] = ["data-state", "closed"];

/// A box that asks for consent has one of these in its names or its text.
pub const CONSENT_SUBSTRINGS: &[&str] = &["cookie", "consent", "gdpr"];
/// The button that closes a dialog has one of these in its names, its label or its text.
pub const CLOSE_SUBSTRINGS: &[&str] = &[
    "close",
    "dismiss",
    "no thanks",
    "not now",
    "×",
    "✕",
    "关闭",
    "schließen",
    "fermer",
    "cerrar",
];

// What belongs to the site.

pub const POPUP_SUBSTRINGS: &[&str] =
    &["dropdown", "menu", "modal", "popup", "popover", "tooltip", "dialog", "flyout"];
/// GitHub's own elements are among these.
pub const POPUP_ELEMENTS: &[&str] = &["dialog", "details-dialog", "details-menu"];
pub const MENU_WORDS: Words = Words::new("navbar offcanvas sidenav");
pub const SIDE_BAR_WORDS: Words = Words::new("sidebar");
/// In the content, this names the panel of an accordion.
pub const DRAWER_WORDS: Words = Words::new("drawer");
/// A box with one of these is a drawer if it is moved aside.
pub const DRAWER_SUBSTRINGS: &[&str] = &["drawer"];
/// With one of these, a name is that of the box beside a side bar or around it.
pub const LAYOUT_WORDS: Words = Words::new("content layout has with no page main");
/// A class that starts with one of these has a font that draws an icon in place of its name.
pub const ICON_FONT_PREFIXES: &[&str] = &["material-icons", "material-symbols", "google-symbols"];
/// These elements may have such a class. The last is Angular's.
pub const ICON_ELEMENTS: &[&str] = &["i", "span", "mat-icon"];

// What waits for a script.

/// React streams content into hidden boxes whose ids start so, and then moves it into place.
pub const STREAMED_ID_PREFIX: &str = "S:";
/// Next.js marks its pictures with this, and lays each over its box to make it fill that.
pub const FILLING_PICTURE_ATTRIBUTE: &str = "data-nimg";
pub const LAZY_SUBSTRINGS: &[&str] = &["lazy"];

/// Libraries that bring boxes in as the page scrolls mark them with these attributes or classes.
pub const SCROLL_IN_ATTRIBUTES: &[&str] =
    &["data-aos", "data-sr-id", "data-sal", "data-animate", "data-w-id"];
pub const SCROLL_IN_CLASSES: &[&str] = &["wow", "elementor-invisible"];
pub const FADING_SUBSTRINGS: &[&str] =
    &["fade-in", "fadein", "fade-up", "data-fade", "reveal", "animate"];
/// These are transparent until there is something to say, or until they are opened.
pub const INACTIVE_SUBSTRINGS: &[&str] =
    &["toast", "alert", "snackbar", "placeholder", "collapsed", "closed", "inactive"];

// Films.

/// The address of an embedded player has one of these in it.
pub const PLAYER_ADDRESSES: &[&str] = &["/embed", "player", "video"];
