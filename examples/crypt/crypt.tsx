<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="crypt" tilewidth="16" tileheight="16" tilecount="192" columns="16">
 <image source="crypt.png" width="256" height="192"/>
 <tile id="47" type="start">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="48" type="skeleton">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="49" type="ghost">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="50" type="bat">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="51" type="slime">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="52" type="cultist">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="53" type="lich">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="54" type="chest">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="55" type="potion">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="56" type="key">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="57" type="goal">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="58" type="lock"/>
 <tile id="77">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="77" duration="140"/>
   <frame tileid="78" duration="140"/>
   <frame tileid="79" duration="140"/>
  </animation>
 </tile>
 <tile id="81">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="88">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="89">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="90">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="102">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="104">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="105">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="106">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="107">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="108">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="119">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="120" type="water"/>
 <tile id="121" type="water"/>
 <tile id="122" type="water"/>
 <tile id="123" type="water"/>
 <tile id="124" type="water"/>
 <tile id="125" type="water"/>
 <tile id="126" type="water"/>
 <tile id="127" type="water"/>
 <tile id="128" type="water"/>
 <tile id="129" type="water"/>
 <tile id="130" type="water"/>
 <tile id="131" type="water"/>
 <tile id="132">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="141">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="142">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="143">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="upright" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="143" duration="140"/>
   <frame tileid="144" duration="140"/>
   <frame tileid="145" duration="140"/>
  </animation>
 </tile>
 <tile id="146">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="148">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="158">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="159">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="160">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="161">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="162">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="163" type="water"/>
 <tile id="164" type="water"/>
 <tile id="165">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="166">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
