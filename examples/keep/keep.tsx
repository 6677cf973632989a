<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="keep" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="keep.png" width="256" height="128"/>
 <tile id="0" type="start">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1" type="guard">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="archer">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="bat">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4" type="slime">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5" type="warlord">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6" type="merchant">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7" type="chest">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8" type="potion">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9" type="key">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="10" type="goal">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="11" type="lock"/>
 <tile id="12" type="secret"/>
 <tile id="33">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="upright" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="33" duration="140"/>
   <frame tileid="34" duration="140"/>
   <frame tileid="35" duration="140"/>
  </animation>
 </tile>
 <tile id="42">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="72" duration="140"/>
   <frame tileid="73" duration="140"/>
   <frame tileid="74" duration="140"/>
  </animation>
 </tile>
 <tile id="86" type="water"/>
 <tile id="87" type="water"/>
 <tile id="88" type="water"/>
 <tile id="89" type="water"/>
 <tile id="90" type="water"/>
 <tile id="91" type="water"/>
 <tile id="92" type="water"/>
 <tile id="93" type="water"/>
 <tile id="94" type="water"/>
 <tile id="95" type="water"/>
 <tile id="96">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="97" type="water"/>
 <tile id="98">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="108">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="110" type="water"/>
 <tile id="111">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="121">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
