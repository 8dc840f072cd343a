// Generated from the Rust types by `make generate`.
export type WindowState = { document: DocumentView | null, collection: CollectionView | null, export: ExportView | null, zoom: number, panel_width: number, panel_open: boolean, reader_size: number, reader_width: number, recent: Array<RecentView>, shortcuts: Array<[Action, string]>,
/**
 * `macos`, `linux` or `windows`.
 */
system: string, };
export type DocumentView = { id: number, file_name: string, phase: Phase, page: PageView | null, comparison: ComparisonView | null,
/**
 * Whether it is a clean copy, which may still be in the making.
 */
is_clean_copy: boolean, cleaning: CleaningView | null,
/**
 * The file has been saved again since it was opened.
 */
is_outdated: boolean,
/**
 * The webview died or hung on its page, which is not tried again unasked.
 */
has_stalled: boolean,
/**
 * It goes up whenever the notes change.
 */
notes_revision: number, };
export type Phase = { "name": "indexing" } | { "name": "unpacking" } | { "name": "ready" } | { "name": "failed", message: string, };
export type PageView = { summary: Summary,
/**
 * The URL under which the unpacked files are served. It ends in `/`.
 */
prefix: string, can_open_original: boolean,
/**
 * Where it was last read.
 */
place: Place, };
export type Report = { parts: Array<PartInfo>, metadata: Metadata, stats: Stats, health: Health, };
export type PartDetails = { headers: Array<Header>,
/**
 * The start of a text part's source.
 */
text: string | null, is_text_cut: boolean, charset_origin: string | null, };
export type ExportView = {
/**
 * Tells one export from the next.
 */
id: number, name: string, phase: ExportPhase, };
export type ExportPhase = { "name": "running" } | { "name": "done" } | { "name": "partial", message: string, } | { "name": "cancelled" } | { "name": "failed", message: string, };
export type ProgressView = { opening: number, export: number, };
export type Notice = { "name": "changed" } | { "name": "act", action: Action, } | { "name": "context_menu" } | { "name": "dragging", is_over: boolean, } | { "name": "outside_link", url: string, can_open: boolean, } | { "name": "part_link", index: number, file_name: string, is_page: boolean, frame: string | null, fragment: string | null, } | { "name": "problem", message: string, };
export type CommandError = { "name": "outdated" } | { "name": "failed", message: string, };
export type Action = "open" | "open_folder" | "forget_folder" | { "open_recent": number } | "clear_recent" | "next_archive" | "previous_archive" | { "set_encoding": number | null } | "cancel_opening" | "reload" | "reveal_archive" | "open_in_new_window" | "compare" | "toggle_whole_comparison" | "clean_copy" | "close" | "quit" | "help" | "export_folder" | "export_html" | "export_mhtml" | "export_text" | "export_markdown" | "export_workbook" | "export_pdf" | "export_book" | "export_images" | "export_notes" | "toggle_notes_in_exports" | "cancel_export" | "reveal_export" | "print" | "toggle_margin_text" | "open_original" | "confirm_link" | "zoom_in" | "zoom_out" | "actual_size" | "cut" | "paste" | "select_all" | "copy" | "copy_as_markdown" | "copy_as_quote" | "copy_address" | "copy_link" | "open_link" | "copy_image" | "save_image" | "toggle_reader" | "toggle_floating" | "toggle_folds" | "find" | "find_next" | "find_previous" | "back" | "forward" | "toggle_panel" | "show_info" | "show_parts" | "show_health" | "show_contents" | "show_notes" | "show_privacy" | "search_folder" | "rename" | "rename_to_title" | "move_to_trash" | "next_change" | "previous_change" | "undo" | "redo" | "highlight" | "add_note" | "edit_note" | "remove_highlight";
export type Summary = {
/**
 * What the file turned out to be.
 */
kind: ArchiveKind,
/**
 * The root page's title, else the `Subject`. For an e-mail the `Subject` comes first.
 */
title: string | null,
/**
 * The address that the page was saved from. Office makes one up, which is left out.
 */
url: string | null,
/**
 * The `Date` header, as written.
 */
date: string | null,
/**
 * That date in seconds since 1970, if it can be read.
 */
timestamp: number | null,
/**
 * By how many seconds the time that it states is ahead of UTC.
 */
utc_offset: number | null,
/**
 * The program that saved the archive.
 */
producer: string | null,
/**
 * The size of the file in bytes.
 */
file_size: number,
/**
 * The top headers, in order.
 */
headers: Array<Header>, };
export type Header = {
/**
 * In the letter case of the file.
 */
name: string,
/**
 * Text from the archive: escape it before showing it.
 */
value: string, };
export type PartInfo = {
/**
 * Its place among the parts, counted from 0.
 */
index: number,
/**
 * See [`Part::file_name`].
 */
file_name: string,
/**
 * See [`Part::media_type`].
 */
media_type: string,
/**
 * Its broad type.
 */
category: Category,
/**
 * Bytes after transfer decoding.
 */
size: number,
/**
 * Its `Content-Location`.
 */
location: string | null,
/**
 * Its `Content-ID`, without the angle brackets.
 */
content_id: string | null,
/**
 * Its `Content-Transfer-Encoding` in lower case; `7bit` if it has none.
 */
transfer_encoding: string,
/**
 * The charset of a text part, by its WHATWG name.
 */
charset: string | null,
/**
 * Where that charset came from.
 */
charset_origin: CharsetOrigin | null,
/**
 * `[start, end)` of its headers in the file, with the blank line after them.
 */
header_span: [number, number],
/**
 * `[start, end)` of its encoded body in the file.
 */
body_span: [number, number],
/**
 * Whether the archive opens on this part.
 */
root: boolean,
/**
 * Set if it can hold Office macros or embedded objects.
 */
office: OfficeData | null, };
export type Stats = {
/**
 * The number of parts.
 */
parts: number,
/**
 * Their bytes after transfer decoding.
 */
unpacked_size: number,
/**
 * The same for each category that occurs.
 */
by_type: Array<CategoryStats>, };
export type Health = {
/**
 * Resources that a page or style sheet asks for and that were never saved, each once.
 */
missing: Array<Missing>,
/**
 * How many scripts, event handlers and `javascript:` links were removed.
 */
scripts: number,
/**
 * Repairs, guesses and losses, in the order of their parts.
 */
warnings: Array<Warning>,
/**
 * How each text part was decoded.
 */
texts: Array<TextPart>,
/**
 * Parts with Office macros or embedded objects.
 */
office: Array<OfficePart>, };
export type ArchiveKind = "mhtml" | "email" | "html" | "safari" | "single_page" | "complete_page" | "maff" | "scrapbook";
export type Category = "page" | "style" | "image" | "font" | "media" | "script" | "text" | "other";
export type CategoryStats = {
/**
 * Which category.
 */
category: Category,
/**
 * The number of its parts.
 */
count: number,
/**
 * Their bytes after transfer decoding.
 */
size: number, };
export type CharsetOrigin = "bom" | "override" | "mime_header" | "document" | "valid_utf8" | "referring_page" | "fallback";
export type Missing = {
/**
 * Its address: absolute, unless the archive gives no base.
 */
url: string,
/**
 * The host in that address, if it has one.
 */
host: string | null,
/**
 * What it was wanted as.
 */
category: Category,
/**
 * The first part that asks for it.
 */
part: number, };
export type OfficeData = "macros" | "embedded_objects";
export type OfficePart = {
/**
 * The part's index.
 */
part: number,
/**
 * What it can hold.
 */
holds: OfficeData, };
export type TextPart = {
/**
 * The part's index.
 */
part: number,
/**
 * The charset, by its WHATWG name.
 */
charset: string,
/**
 * Where that charset came from.
 */
charset_origin: CharsetOrigin,
/**
 * U+FFFD that the source holds: damage from before the archive was saved.
 */
replacements_in_source: number,
/**
 * U+FFFD that decoding made: a wrong charset, or damage to the archive.
 */
replacements_made: number, };
export type Warning = {
/**
 * The index of the part concerned, or `None` for the archive's envelope.
 */
part: number | null,
/**
 * What happened.
 */
kind: WarningKind,
/**
 * The same as a sentence. It may quote the archive, so escape it before showing it.
 */
message: string,
/**
 * [`WarningKind::is_damage`], for readers of the JSON form.
 */
damage: boolean, };
export type WarningKind = "missing_blank_line" | "broken_header" | "boundary_guessed" | "boundary_missing" | "truncated" | "start_not_found" | "unknown_transfer_encoding" | "bad_transfer_encoding" | "unknown_charset" | "charset_guessed" | "undecodable_text" | "type_corrected" | "malformed_xml" | "cycle_cut" | "empty_page" | "past_limit" | "text_before_headers" | "data_after_end" | "second_archive" | "not_drawn" | "no_article" | "mostly_hidden" | "styles_ignored" | "cell_cut" | "not_merged" | "other_files" | "frame_moved" | "layout_replaced" | "nothing_shown" | "picture_left_out" | "cut_on_paper" | "folder_missing" | "unused_files" | "notes_unread" | "no_match" | "not_cleaned" | "empty_copy" | "not_examined";
export type Metadata = {
/**
 * The page's headline, else its title without the name of its site, else the subject.
 */
title: string | null,
/**
 * Who wrote it. Several names have semicolons between them, where the page lists them.
 */
author?: string,
/**
 * The day on which it was published or an Office document was made, as `2024-03-09`.
 */
published?: string,
/**
 * The name of the site.
 */
site?: string,
/**
 * The page's own summary.
 */
description?: string,
/**
 * The address that the page was saved from.
 */
url: string | null,
/**
 * When it was saved, as the archive writes that.
 */
date: string | null,
/**
 * That date in seconds since 1970.
 */
timestamp: number | null,
/**
 * The program that saved it.
 */
producer: string | null,
/**
 * Its pages, sheets, slides or steps.
 */
sections: Array<Section>, };
export type Section = {
/**
 * What it is.
 */
kind: SectionKind,
/**
 * Its own title, or else its kind and number.
 */
title: string,
/**
 * The index of the part that holds it.
 */
part: number,
/**
 * The file that shows it when the archive is unpacked into an empty folder.
 */
file_name: string,
/**
 * Its id in that file, if the file shows other sections too.
 */
anchor: string | null, };
export type SectionKind = "page" | "sheet" | "slide" | "step";
export type Quote = {
/**
 * The text at the place.
 */
exact: string,
/**
 * Up to 32 characters before it.
 */
prefix: string,
/**
 * Up to 32 characters after it.
 */
suffix: string,
/**
 * How many characters stood before it. This only decides between places that fit equally well.
 */
position: number, };
export type QuoteMatch = {
/**
 * Which of the quotes it is, counted from 0.
 */
quote: number,
/**
 * How many characters stand before it.
 */
position: number,
/**
 * How many bytes of its prefix and its suffix the text lacks there.
 */
misfit: number, };
export type Place = {
/**
 * The file that is shown, which may be one of Reader's.
 */
file: string,
/**
 * The first text in the window. In a long page its position counts from the start of its piece.
 */
quote: Quote | null,
/**
 * How many pixels that text lies below the top of the window.
 */
distance: number, piece: number | null,
/**
 * Which element is at the top of the window, and what share of it lies above that. This serves
 * where there is no quote, or where the quote is not found.
 */
element: number | null, share: number, hides_floating: boolean, };
export type Pointed = { selection: boolean,
/**
 * The selection lies in the archive's page.
 */
passage: boolean, highlight: boolean, link: boolean, picture: boolean, };
export type Popup = { "page": Pointed } | "rows" | "exports" | "clean_forms";
export type RecentView = {
/**
 * An archive's title, or else the name of the file or the folder.
 */
name: string,
/**
 * The name of the folder that it lies in.
 */
place: string, is_folder: boolean, };
export type ComparisonView = { changes: number,
/**
 * How many more lie outside the main content. `None` while all of the text is compared.
 */
outside: number | null, };
export type ListChoice = {
/**
 * The path of the chosen archive, from the folder.
 */
row: string, order: string, kind: string, site: string, subfolder: string, has_notes: boolean, is_copy: boolean, };
export type Kin = {
/**
 * The same for all saves of one page, if there are several.
 */
page: number | null, copy: Likeness | null,
/**
 * The same for all that are copies of each other.
 */
original: number | null, };
export type Likeness = "identical" | "same_text";
export type CollectionView = { id: number, name: string,
/**
 * The folder has been looked through at least once.
 */
is_listed: boolean,
/**
 * How many files have been read of those that are new or changed.
 */
read: number, to_read: number,
/**
 * How many HTML files are not listed, since no browser saved them.
 */
passed_over: number,
/**
 * Another program is indexing the folder.
 */
is_waiting: boolean,
/**
 * It goes up whenever a search may give other results.
 */
edition: number, problem: string | null, };
export type Row = { id: number, revision: number,
/**
 * From the collection's folder.
 */
path: string,
/**
 * The archive's, or else the name of its file.
 */
title: string, site: string | null,
/**
 * When it was saved, or else when its file was written, in seconds since 1970.
 */
time: number, is_time_of_file: boolean, kin: Kin | null, kind: string | null, size: number, has_cover: boolean,
/**
 * How many highlights and notes it has.
 */
notes: number, problem: string | null,
/**
 * How it is cut off or damaged, if it opens all the same.
 */
damage: string | null, };
export type RowChanges = { revision: number, rows: Array<Row>, gone: Array<number>, };
export type Selected = { kind: CopyKind,
/**
 * The name of that page.
 */
file: string,
/**
 * As the webview gives it, with what stands around it.
 */
quote: Quote,
/**
 * As it stands in the page.
 */
html: string,
/**
 * The same with its computed styles. It is empty where the webview's text is all there is to it.
 */
styled: string, };
export type CopyKind = "plain" | "markdown" | "quote" | "code";
export type Note = {
/**
 * It stays the same for good. A new note gets one when it is added.
 */
id: string,
/**
 * What is highlighted. `None` for a note on the whole archive.
 */
quote: Quote | null,
/**
 * What its writer has to say. It may be empty.
 */
text: string,
/**
 * That of the highlight.
 */
colour: Colour,
/**
 * The view that it was made in.
 */
view: View,
/**
 * The [file](crate::Section::file_name) of the page or sheet that it was made in.
 */
section: string | null,
/**
 * When it was made, in the form of RFC 3339.
 */
created: string | null, };
export type Colour = "yellow" | "green" | "blue" | "pink" | "purple";
export type View = "page" | "reader" | "all_content";
export type NotesView = { revision: number, notes: Array<Note>,
/**
 * The ids of those that were made in an earlier save of the archive, or by another program.
 */
from_elsewhere: Array<string>,
/**
 * What the user has to know about where they are kept.
 */
notice: string | null, };
export type NotePlace = { id: string,
/**
 * The offsets of what the webview has of it.
 */
ranges: Array<[number, number]>,
/**
 * The piece or the part of the section that it starts in, if the webview does not have that.
 */
piece: number | null, part: number | null, };
export type ShownText = { file: string,
/**
 * The findable text of what the webview has.
 */
text: string,
/**
 * The offset and the number of each piece that is not loaded, in order.
 */
gaps: Array<[number, number]>,
/**
 * The parts of the sections in other files that come before this one, and after it.
 */
before: Array<number>, after: Array<number>, };
export type NoteEdit = { "name": "highlight", shown: ShownText, offsets: [number, number], colour: Colour, view: View, section: string | null, } | { "name": "set_text", id: string | null, before: string, text: string, } | { "name": "set_colour", id: string, colour: Colour, } | { "name": "remove", id: string, } | { "name": "undo" } | { "name": "redo" };
export type CleaningView = { can_undo: boolean, can_redo: boolean, has_origin: boolean, warnings: string | null, };
export type CopyChange = { "add": Edit } | "undo" | "redo" | "toggle_origin";
export type Edit = { "remove": string } | { "redact": string } | { "remove_box": string } | { "redact_between": [Point, Point] };
export type Point = {
/**
 * The name of the box that the text stands right in.
 */
in_box: string,
/**
 * How many characters of that box's own text come before it. ASCII's white space does not count.
 */
offset: number, };
export type Privacy = {
/**
 * Each kind that was looked for, also if there is none of it.
 */
looked_for: Array<Sought>,
/**
 * By their kinds, and at most 200 of each.
 */
findings: Array<Finding>,
/**
 * About the pages that could not be examined.
 */
warnings: Array<Warning>, };
export type Sought = {
/**
 * Which kind.
 */
kind: FindingKind,
/**
 * The same in words, as a heading.
 */
name: string,
/**
 * How many different ones were found.
 */
count: number, };
export type Finding = {
/**
 * What it is.
 */
kind: FindingKind,
/**
 * The index of the first part that has it, or `None` for the archive's own headers.
 */
part: number | null,
/**
 * Its start, on one line. It comes from the archive, so escape it before showing it.
 */
value: string, };
export type FindingKind = "email_address" | "token" | "hidden_field" | "local_path" | "author" | "comment" | "deleted_text" | "photo_place" | "hidden_frame" | "hidden_text" | "unused_part";
