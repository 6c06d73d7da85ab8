<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="tiles" tilewidth="64" tileheight="64" columns="24" tilecount="552">
 <image source="tiles.png" width="1536" height="1472" />
 <tile id="266">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="267">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="268">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="271">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="272">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="273">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="278">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="279">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="280">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="281">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="282">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="283">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="287">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="288">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="289">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="290">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="291">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="292">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="293">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="294">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="295">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="296">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="304">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="305">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="306">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="307">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="308">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="309">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="312">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="313">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="314">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="315">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="316">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="317">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="319">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="320">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="321">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="322">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="323">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="324">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="325">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="326">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="327">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="328">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="329">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="330">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="331">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="332">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="333">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="338">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="340">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="341">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="346">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="347">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="351">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="352">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="353">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="353" duration="320" />
   <frame tileid="354" duration="320" />
   <frame tileid="355" duration="320" />
   <frame tileid="356" duration="320" />
  </animation>
 </tile>
 <tile id="354">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="355">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="356">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="357">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="358">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="359">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="359" duration="320" />
   <frame tileid="360" duration="320" />
   <frame tileid="361" duration="320" />
   <frame tileid="362" duration="320" />
  </animation>
 </tile>
 <tile id="360">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="361">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="362">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="365">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="366">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="367">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="370">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="372">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="373">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="375">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="376">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="377">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="378">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="379">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="380">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="380" duration="320" />
   <frame tileid="381" duration="320" />
   <frame tileid="382" duration="320" />
   <frame tileid="383" duration="320" />
  </animation>
 </tile>
 <tile id="381">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="382">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="383">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="388">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="389">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="390">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="393">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="394">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="395">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="396">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="397">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="397" duration="320" />
   <frame tileid="398" duration="320" />
   <frame tileid="399" duration="320" />
   <frame tileid="400" duration="320" />
  </animation>
 </tile>
 <tile id="398">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="399">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="400">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="402">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="402" duration="320" />
   <frame tileid="403" duration="320" />
   <frame tileid="404" duration="320" />
   <frame tileid="405" duration="320" />
  </animation>
 </tile>
 <tile id="403">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="404">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="405">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="406">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="407">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="407" duration="320" />
   <frame tileid="408" duration="320" />
   <frame tileid="409" duration="320" />
   <frame tileid="410" duration="320" />
  </animation>
 </tile>
 <tile id="408">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="409">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="410">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="411">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="412">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="413">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="413" duration="320" />
   <frame tileid="414" duration="320" />
   <frame tileid="415" duration="320" />
   <frame tileid="416" duration="320" />
  </animation>
 </tile>
 <tile id="414">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="415">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="416">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="420">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="421">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="422">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="424">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="425">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="426">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="427">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="428">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="429">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="430">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="433">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="433" duration="320" />
   <frame tileid="434" duration="320" />
   <frame tileid="435" duration="320" />
   <frame tileid="436" duration="320" />
  </animation>
 </tile>
 <tile id="434">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="435">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="436">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="439">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="440">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="441">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="441" duration="320" />
   <frame tileid="442" duration="320" />
   <frame tileid="443" duration="320" />
   <frame tileid="444" duration="320" />
  </animation>
 </tile>
 <tile id="442">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="443">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="444">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="447">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="448">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="449">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="450">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="451">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="451" duration="320" />
   <frame tileid="452" duration="320" />
   <frame tileid="453" duration="320" />
   <frame tileid="454" duration="320" />
  </animation>
 </tile>
 <tile id="452">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="453">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="454">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="455">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="456">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="456" duration="320" />
   <frame tileid="457" duration="320" />
   <frame tileid="458" duration="320" />
   <frame tileid="459" duration="320" />
  </animation>
 </tile>
 <tile id="457">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="458">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="459">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="460">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="460" duration="320" />
   <frame tileid="461" duration="320" />
   <frame tileid="462" duration="320" />
   <frame tileid="463" duration="320" />
  </animation>
 </tile>
 <tile id="461">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="462">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="463">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="464">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="465">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="466">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="466" duration="320" />
   <frame tileid="467" duration="320" />
   <frame tileid="468" duration="320" />
   <frame tileid="469" duration="320" />
  </animation>
 </tile>
 <tile id="467">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="468">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="469">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="472">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="474">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="475">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="476">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="479">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="tall" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="481">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="482">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="483">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="484">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="484" duration="320" />
   <frame tileid="485" duration="320" />
   <frame tileid="486" duration="320" />
   <frame tileid="487" duration="320" />
  </animation>
 </tile>
 <tile id="485">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="486">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="487">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="489">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="490">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="491">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="492">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="492" duration="320" />
   <frame tileid="493" duration="320" />
   <frame tileid="494" duration="320" />
   <frame tileid="495" duration="320" />
  </animation>
 </tile>
 <tile id="493">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="494">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="495">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="498">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="499">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="500">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="500" duration="320" />
   <frame tileid="501" duration="320" />
   <frame tileid="502" duration="320" />
   <frame tileid="503" duration="320" />
  </animation>
 </tile>
 <tile id="501">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="502">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="503">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="504">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="505">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="506">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="506" duration="320" />
   <frame tileid="507" duration="320" />
   <frame tileid="508" duration="320" />
   <frame tileid="509" duration="320" />
  </animation>
 </tile>
 <tile id="507">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="508">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="509">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="510">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="511">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="511" duration="320" />
   <frame tileid="512" duration="320" />
   <frame tileid="513" duration="320" />
   <frame tileid="514" duration="320" />
  </animation>
 </tile>
 <tile id="512">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="513">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="514">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="515">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="516">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="517">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="517" duration="320" />
   <frame tileid="518" duration="320" />
   <frame tileid="519" duration="320" />
   <frame tileid="520" duration="320" />
  </animation>
 </tile>
 <tile id="518">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="519">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="520">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="521">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="522">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="523">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="523" duration="320" />
   <frame tileid="524" duration="320" />
   <frame tileid="525" duration="320" />
   <frame tileid="526" duration="320" />
  </animation>
 </tile>
 <tile id="524">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="525">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="526">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
</tileset>