<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="light" tilewidth="80" tileheight="80" tilecount="3" columns="3">
 <tileoffset x="-32" y="32"/>
 <image source="light.png" width="240" height="80"/>
</tileset>
