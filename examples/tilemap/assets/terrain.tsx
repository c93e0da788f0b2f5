<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="terrain.png" width="256" height="96"/>
 <tile id="1">
  <animation>
   <frame tileid="1" duration="300"/>
   <frame tileid="2" duration="300"/>
   <frame tileid="3" duration="300"/>
   <frame tileid="4" duration="300"/>
  </animation>
 </tile>
 <tile id="2">
  <animation>
   <frame tileid="2" duration="300"/>
   <frame tileid="3" duration="300"/>
   <frame tileid="4" duration="300"/>
   <frame tileid="1" duration="300"/>
  </animation>
 </tile>
</tileset>
