<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="temple" tilewidth="16" tileheight="16" tilecount="192" columns="16">
 <image source="temple.png" width="256" height="192"/>
 <tile id="0" type="start">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1" type="goal">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="scarab">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="serpent">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4" type="moth">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5" type="golem">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6" type="guardian">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7" type="chest">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8" type="heart">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9" type="key">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="10" type="sun-key">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="11" type="lock">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12" type="secret">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="13" type="oneWay"/>
 <tile id="41">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="85" type="water"/>
 <tile id="86" type="water"/>
 <tile id="87" type="water"/>
 <tile id="88" type="water"/>
 <tile id="89" type="water"/>
 <tile id="90" type="water"/>
 <tile id="91" type="water"/>
 <tile id="92" type="water"/>
 <tile id="93" type="water"/>
 <tile id="94" type="water"/>
 <tile id="95">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="96" type="water"/>
 <tile id="102" type="pit"/>
 <tile id="103" type="pit"/>
 <tile id="104" type="pit"/>
 <tile id="105" type="pit"/>
 <tile id="106" type="pit"/>
 <tile id="107" type="pit"/>
 <tile id="108" type="pit"/>
 <tile id="109" type="pit"/>
 <tile id="110" type="pit"/>
 <tile id="111">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="112">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="113" type="water"/>
 <tile id="114" type="water"/>
 <tile id="115" type="water"/>
 <tile id="116">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="upright" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="116" duration="140"/>
   <frame tileid="117" duration="140"/>
   <frame tileid="118" duration="140"/>
  </animation>
 </tile>
 <tile id="119" type="pit"/>
 <tile id="120" type="pit"/>
 <tile id="121" type="pit"/>
 <tile id="122" type="pit"/>
 <tile id="123" type="pit"/>
 <tile id="124" type="pit"/>
 <tile id="125" type="pit"/>
 <tile id="126" type="pit"/>
 <tile id="132" type="water"/>
 <tile id="133" type="water"/>
 <tile id="134" type="water"/>
 <tile id="135" type="water"/>
 <tile id="136" type="water"/>
 <tile id="137" type="water"/>
 <tile id="138" type="water"/>
 <tile id="139" type="water"/>
 <tile id="140" type="water"/>
 <tile id="150">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="152" type="spikes"/>
 <tile id="157">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="158">
  <properties>
   <property name="upright" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="159" type="pit"/>
 <tile id="160" type="pit"/>
 <tile id="161" type="pit"/>
 <tile id="162" type="pit"/>
 <tile id="163" type="pit"/>
 <tile id="164" type="water"/>
 <tile id="165" type="water"/>
 <tile id="166" type="water"/>
 <tile id="167" type="water"/>
 <tile id="168" type="water"/>
 <tile id="169" type="water"/>
 <tile id="170" type="water"/>
 <tile id="171" type="water"/>
 <tile id="172" type="water"/>
 <tile id="173" type="water"/>
 <tile id="174" type="pit"/>
 <tile id="175" type="pit"/>
</tileset>
