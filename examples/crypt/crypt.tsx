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
 <wangsets>
  <wangset name="Top of a wall" type="mixed" tile="-1">
   <wangcolor name="Top of a wall" color="#7f7a98" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="2" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="3" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="4" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="5" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="6" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="7" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="8" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="9" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="10" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="11" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="12" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="13" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="14" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="15" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="16" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="17" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="18" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="19" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="20" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="21" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="22" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="23" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="24" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="25" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="26" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="27" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="28" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="29" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="30" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="31" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="32" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="34" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="35" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="36" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="37" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="38" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="39" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="40" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="41" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="42" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="43" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="44" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="45" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="46" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
 </wangsets>
</tileset>
