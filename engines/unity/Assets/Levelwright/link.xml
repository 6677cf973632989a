<!-- Levels are read by reflection, so a build must not strip their fields. -->
<linker>
  <assembly fullname="Levelwright.Runtime" preserve="all" />
</linker>
