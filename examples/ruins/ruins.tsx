<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ruins" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="ruins.png" width="256" height="80"/>
 <tile id="0" type="wings"/>
 <tile id="1" type="gills"/>
 <tile id="2" type="dash"/>
 <tile id="3" type="beetle"/>
 <tile id="4" type="moth"/>
 <tile id="5" type="chest"/>
 <tile id="31">
  <animation>
   <frame tileid="31" duration="140"/>
   <frame tileid="32" duration="140"/>
  </animation>
 </tile>
 <tile id="60">
  <animation>
   <frame tileid="60" duration="140"/>
   <frame tileid="61" duration="140"/>
   <frame tileid="62" duration="140"/>
   <frame tileid="63" duration="140"/>
  </animation>
 </tile>
</tileset>
