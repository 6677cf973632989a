<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="96" tileheight="96" tilecount="48" columns="8" objectalignment="center">
 <image source="things.png" width="768" height="576"/>
 <tile id="0" type="kapok">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1" type="fig">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="flametree">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="palm">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4" type="fern">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5" type="boulder">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6" type="datepalm">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7" type="cactus">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8" type="hoodoo">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9" type="thorn">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="10" type="agave">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="11" type="rubble">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12" type="toadstool">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="13" type="puffball">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="14" type="tendril">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="15" type="spore">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="16" type="reed">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17" type="spire">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="18" type="cinder">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="19" type="vent">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="20" type="clinker">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="21" type="ashweed">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="22" type="depot">
 </tile>
 <tile id="23" type="hut">
 </tile>
 <tile id="24" type="pillar">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="25" type="start">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="26" type="raptor">
 </tile>
 <tile id="27" type="mantis">
 </tile>
 <tile id="28" type="scorpion">
 </tile>
 <tile id="29" type="dunebug">
 </tile>
 <tile id="30" type="spitter">
 </tile>
 <tile id="31" type="salamander">
 </tile>
 <tile id="32" type="stalker">
 </tile>
 <tile id="33" type="behemoth">
 </tile>
 <tile id="34" type="carbon-1">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="35" type="carbon-2">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="36" type="carbon-3">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="37" type="iron-1">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="38" type="iron-2">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="39" type="iron-3">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="40" type="cobalt-1">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="41" type="cobalt-2">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="42" type="cobalt-3">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="43" type="uranium-1">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="44" type="uranium-2">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="45" type="uranium-3">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
