// Generated from the Rust by `make generate`.
export const START_PAGE = "index.html";
export const ARTICLE = "~article.html";
export const EVERYTHING = "~everything.html";
export const COVERS = "/covers/";
export const RECENT_COVERS = "/covers/recent/";
export const APP_LINK = "__link?";
export const DEAD_END = "#not-saved";
export const PIECE_MARK = "data-mhtml-piece";
export const FOLD_PANEL = "data-mhtml-fold";
export const FOLD_SAVED = "data-mhtml-saved";
export const FOLD_CONTROL = "data-mhtml-opens";
export const FOLD_STRIP = "data-mhtml-strip";
export const FOLD_MENU = "data-mhtml-menu";
export const BOX_MARK = "data-mhtml-box";
export const ADDED = "data-mhtml-added";
export const QUOTE_CONTEXT = 32;
export const COLOURS = {
  yellow: "#ffe066",
  green: "#a8e693",
  blue: "#a5d3ff",
  pink: "#ffb3c7",
  purple: "#d8bcff",
};
