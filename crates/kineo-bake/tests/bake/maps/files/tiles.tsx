<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="8" tileheight="8" tilecount="8" columns="4">
 <image source="tiles.png" width="32" height="16"/>
 <tile id="1" type="Crate">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="weight" type="int" value="1"/>
  </properties>
  <objectgroup draworder="index"><object id="1" x="1" y="2" width="6" height="5"/></objectgroup>
  <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation>
 </tile>
 <wangsets><wangset name="walls" type="corner" tile="-1"/></wangsets>
</tileset>
