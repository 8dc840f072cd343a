<?xml version="1.0" encoding="UTF-8"?>
<!-- The system knows neither type, and would take both for plain ZIP files. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-maff">
    <comment>MAFF web archive</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.maff"/>
  </mime-type>
  <mime-type type="application/html+zip">
    <comment>HTZ web archive</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.htz"/>
  </mime-type>
</mime-info>
