<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lariat">
    <comment>Lariat scene</comment>
    <icon name="lariat"/>
    <glob pattern="*.lariat"/>
  </mime-type>
</mime-info>
