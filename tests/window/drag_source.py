"""A small window from which the file in the first argument can be dragged."""

import sys
from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk, Gtk  # noqa: E402

button = Gtk.Button(label="Drag me")
button.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
button.drag_source_add_uri_targets()
button.connect("drag-data-get", lambda _button, _context, data, *_: data.set_uris([Path(sys.argv[1]).as_uri()]))
window = Gtk.Window(title="Drag source", default_width=160, default_height=120, child=button)
window.move(0, 0)
window.show_all()
Gtk.main()
