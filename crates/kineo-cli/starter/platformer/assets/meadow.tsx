<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="meadow" tilewidth="16" tileheight="16" tilecount="15" columns="5">
 <image source="tiles.png" width="80" height="48"/>
 <tile id="2">
  <objectgroup draworder="index"><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup>
 </tile>
 <tile id="4">
  <objectgroup draworder="index"><object id="1" x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index"><object id="1" x="0" y="16"><polygon points="0,0 0,-8 16,-16 16,0"/></object></objectgroup>
 </tile>
 <tile id="7">
  <properties><property name="one_way" type="bool" value="true"/></properties>
 </tile>
 <tile id="13" type="Berry"/>
</tileset>
