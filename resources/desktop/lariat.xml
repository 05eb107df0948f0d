<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lariat">
    <comment>Lariat scene</comment>
    <icon name="lariat"/>
    <glob pattern="*.lariat"/>
  </mime-type>
  <mime-type type="application/x-ifc">
    <comment>IFC building model</comment>
    <glob pattern="*.ifc"/>
  </mime-type>
  <mime-type type="application/x-ifczip">
    <comment>Zipped IFC building model</comment>
    <glob pattern="*.ifczip"/>
  </mime-type>
  <mime-type type="model/step">
    <comment>STEP model</comment>
    <glob pattern="*.step"/>
    <glob pattern="*.stp"/>
  </mime-type>
  <mime-type type="model/step+zip">
    <comment>Compressed STEP model</comment>
    <glob pattern="*.stpz"/>
  </mime-type>
</mime-info>
