<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="stairs" tilewidth="16" tileheight="16" tilecount="18" columns="3">
 <image source="stairs.png" width="48" height="96"/>
</tileset>
