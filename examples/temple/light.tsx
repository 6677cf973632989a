<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="light" tilewidth="80" tileheight="80" tilecount="1" columns="1">
 <tileoffset x="-32" y="32"/>
 <image source="light.png" width="80" height="80"/>
 <tile id="0">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
