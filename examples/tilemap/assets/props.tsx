<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="48" tileheight="48" tilecount="5" columns="5">
 <tileoffset x="-16" y="0"/>
 <image source="props.png" width="240" height="48"/>
</tileset>
