; Windows keeps the user's earlier choice, which is Edge at first, whatever the installer makes the
; default. These entries put the app into "Open with", where the user can choose it. For HTML they are
; all that is written, so the browser stays the default.
; The name is that of the file association in tauri.conf.json.

!macro NSIS_HOOK_POSTINSTALL
  WriteRegStr SHCTX "Software\Classes\.mhtml\OpenWithProgids" "MHTML.Archive" ""
  WriteRegStr SHCTX "Software\Classes\.mht\OpenWithProgids" "MHTML.Archive" ""
  WriteRegStr SHCTX "Software\Classes\.maff\OpenWithProgids" "MHTML.Archive" ""
  WriteRegStr SHCTX "Software\Classes\.htz\OpenWithProgids" "MHTML.Archive" ""
  WriteRegStr SHCTX "Software\Classes\.html\OpenWithProgids" "MHTML.Archive" ""
  WriteRegStr SHCTX "Software\Classes\.htm\OpenWithProgids" "MHTML.Archive" ""
  !insertmacro UPDATEFILEASSOC
!macroend

!macro NSIS_HOOK_POSTUNINSTALL
  DeleteRegValue SHCTX "Software\Classes\.mhtml\OpenWithProgids" "MHTML.Archive"
  DeleteRegValue SHCTX "Software\Classes\.mht\OpenWithProgids" "MHTML.Archive"
  DeleteRegValue SHCTX "Software\Classes\.maff\OpenWithProgids" "MHTML.Archive"
  DeleteRegValue SHCTX "Software\Classes\.htz\OpenWithProgids" "MHTML.Archive"
  DeleteRegValue SHCTX "Software\Classes\.html\OpenWithProgids" "MHTML.Archive"
  DeleteRegValue SHCTX "Software\Classes\.htm\OpenWithProgids" "MHTML.Archive"
  !insertmacro UPDATEFILEASSOC
!macroend
