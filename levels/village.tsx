<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="village" tilewidth="16" tileheight="16" tilecount="6" columns="6">
 <image source="village.png" width="96" height="16"/>
 <tile id="1" type="road">
  <properties>
   <property name="cost" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="2" type="water">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="marsh">
  <properties>
   <property name="cost" type="int" value="4"/>
  </properties>
 </tile>
</tileset>
