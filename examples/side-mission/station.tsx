<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="station" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="station.png" width="256" height="96"/>
</tileset>
