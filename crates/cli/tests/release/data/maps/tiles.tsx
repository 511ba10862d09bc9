<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="400" columns="16">
 <image source="tiles.png" width="256" height="400"/>
 <tile id="0" type="water"/>
 <tile id="1" type="water">
  <animation>
   <frame tileid="1" duration="300"/>
   <frame tileid="17" duration="300"/>
   <frame tileid="33" duration="300"/>
   <frame tileid="49" duration="300"/>
  </animation>
 </tile>
 <tile id="2" type="water">
  <animation>
   <frame tileid="2" duration="300"/>
   <frame tileid="18" duration="300"/>
   <frame tileid="34" duration="300"/>
   <frame tileid="50" duration="300"/>
  </animation>
 </tile>
 <tile id="3" type="water">
  <animation>
   <frame tileid="3" duration="300"/>
   <frame tileid="19" duration="300"/>
   <frame tileid="35" duration="300"/>
   <frame tileid="51" duration="300"/>
  </animation>
 </tile>
 <tile id="4" type="water">
  <animation>
   <frame tileid="4" duration="300"/>
   <frame tileid="20" duration="300"/>
   <frame tileid="36" duration="300"/>
   <frame tileid="52" duration="300"/>
  </animation>
 </tile>
 <tile id="5" type="water">
  <animation>
   <frame tileid="5" duration="300"/>
   <frame tileid="21" duration="300"/>
   <frame tileid="37" duration="300"/>
   <frame tileid="53" duration="300"/>
  </animation>
 </tile>
 <tile id="6" type="water">
  <animation>
   <frame tileid="6" duration="300"/>
   <frame tileid="22" duration="300"/>
   <frame tileid="38" duration="300"/>
   <frame tileid="54" duration="300"/>
  </animation>
 </tile>
 <tile id="7" type="water">
  <animation>
   <frame tileid="7" duration="300"/>
   <frame tileid="23" duration="300"/>
   <frame tileid="39" duration="300"/>
   <frame tileid="55" duration="300"/>
  </animation>
 </tile>
 <tile id="8" type="water">
  <animation>
   <frame tileid="8" duration="300"/>
   <frame tileid="24" duration="300"/>
   <frame tileid="40" duration="300"/>
   <frame tileid="56" duration="300"/>
  </animation>
 </tile>
 <tile id="9" type="water">
  <animation>
   <frame tileid="9" duration="300"/>
   <frame tileid="25" duration="300"/>
   <frame tileid="41" duration="300"/>
   <frame tileid="57" duration="300"/>
  </animation>
 </tile>
 <tile id="10" type="water">
  <animation>
   <frame tileid="10" duration="300"/>
   <frame tileid="26" duration="300"/>
   <frame tileid="42" duration="300"/>
   <frame tileid="58" duration="300"/>
  </animation>
 </tile>
 <tile id="11" type="water">
  <animation>
   <frame tileid="11" duration="300"/>
   <frame tileid="27" duration="300"/>
   <frame tileid="43" duration="300"/>
   <frame tileid="59" duration="300"/>
  </animation>
 </tile>
 <tile id="12" type="water">
  <animation>
   <frame tileid="12" duration="300"/>
   <frame tileid="28" duration="300"/>
   <frame tileid="44" duration="300"/>
   <frame tileid="60" duration="300"/>
  </animation>
 </tile>
 <tile id="13" type="water">
  <animation>
   <frame tileid="13" duration="300"/>
   <frame tileid="29" duration="300"/>
   <frame tileid="45" duration="300"/>
   <frame tileid="61" duration="300"/>
  </animation>
 </tile>
 <tile id="14" type="water">
  <animation>
   <frame tileid="14" duration="300"/>
   <frame tileid="30" duration="300"/>
   <frame tileid="46" duration="300"/>
   <frame tileid="62" duration="300"/>
  </animation>
 </tile>
 <tile id="15" type="water"/>
 <tile id="64" type="water"/>
 <tile id="65" type="water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="65" duration="300"/>
   <frame tileid="81" duration="300"/>
   <frame tileid="97" duration="300"/>
   <frame tileid="113" duration="300"/>
  </animation>
 </tile>
 <tile id="66" type="water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="66" duration="300"/>
   <frame tileid="82" duration="300"/>
   <frame tileid="98" duration="300"/>
   <frame tileid="114" duration="300"/>
  </animation>
 </tile>
 <tile id="67" type="water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="67" duration="300"/>
   <frame tileid="83" duration="300"/>
   <frame tileid="99" duration="300"/>
   <frame tileid="115" duration="300"/>
  </animation>
 </tile>
 <tile id="68" type="water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="68" duration="300"/>
   <frame tileid="84" duration="300"/>
   <frame tileid="100" duration="300"/>
   <frame tileid="116" duration="300"/>
  </animation>
 </tile>
 <tile id="69" type="water">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="69" duration="300"/>
   <frame tileid="85" duration="300"/>
   <frame tileid="101" duration="300"/>
   <frame tileid="117" duration="300"/>
  </animation>
 </tile>
 <tile id="70" type="water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="70" duration="300"/>
   <frame tileid="86" duration="300"/>
   <frame tileid="102" duration="300"/>
   <frame tileid="118" duration="300"/>
  </animation>
 </tile>
 <tile id="71" type="water">
  <objectgroup draworder="index">
   <object id="1" x="8" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="71" duration="300"/>
   <frame tileid="87" duration="300"/>
   <frame tileid="103" duration="300"/>
   <frame tileid="119" duration="300"/>
  </animation>
 </tile>
 <tile id="72" type="water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="72" duration="300"/>
   <frame tileid="88" duration="300"/>
   <frame tileid="104" duration="300"/>
   <frame tileid="120" duration="300"/>
  </animation>
 </tile>
 <tile id="73" type="water">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="73" duration="300"/>
   <frame tileid="89" duration="300"/>
   <frame tileid="105" duration="300"/>
   <frame tileid="121" duration="300"/>
  </animation>
 </tile>
 <tile id="74" type="water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="74" duration="300"/>
   <frame tileid="90" duration="300"/>
   <frame tileid="106" duration="300"/>
   <frame tileid="122" duration="300"/>
  </animation>
 </tile>
 <tile id="75" type="water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="75" duration="300"/>
   <frame tileid="91" duration="300"/>
   <frame tileid="107" duration="300"/>
   <frame tileid="123" duration="300"/>
  </animation>
 </tile>
 <tile id="76" type="water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="76" duration="300"/>
   <frame tileid="92" duration="300"/>
   <frame tileid="108" duration="300"/>
   <frame tileid="124" duration="300"/>
  </animation>
 </tile>
 <tile id="77" type="water">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="77" duration="300"/>
   <frame tileid="93" duration="300"/>
   <frame tileid="109" duration="300"/>
   <frame tileid="125" duration="300"/>
  </animation>
 </tile>
 <tile id="78" type="water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="78" duration="300"/>
   <frame tileid="94" duration="300"/>
   <frame tileid="110" duration="300"/>
   <frame tileid="126" duration="300"/>
  </animation>
 </tile>
 <tile id="177">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="12" height="14"/>
  </objectgroup>
 </tile>
 <tile id="178">
  <objectgroup draworder="index">
   <object id="1" x="4" y="0" width="12" height="14"/>
  </objectgroup>
 </tile>
 <tile id="179">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="14"/>
  </objectgroup>
 </tile>
 <tile id="180">
  <objectgroup draworder="index">
   <object id="1" x="0" y="3" width="12" height="13"/>
  </objectgroup>
 </tile>
 <tile id="181">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="12" height="16"/>
  </objectgroup>
 </tile>
 <tile id="182">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="183">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="184">
  <objectgroup draworder="index">
   <object id="1" x="4" y="3" width="12" height="13"/>
  </objectgroup>
 </tile>
 <tile id="185">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="186">
  <objectgroup draworder="index">
   <object id="1" x="4" y="0" width="12" height="16"/>
  </objectgroup>
 </tile>
 <tile id="187">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="188">
  <objectgroup draworder="index">
   <object id="1" x="0" y="3" width="16" height="13"/>
  </objectgroup>
 </tile>
 <tile id="189">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="190">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="191">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="196">
  <animation>
   <frame tileid="196" duration="600"/>
   <frame tileid="212" duration="600"/>
  </animation>
 </tile>
 <tile id="197">
  <animation>
   <frame tileid="197" duration="600"/>
   <frame tileid="213" duration="600"/>
  </animation>
 </tile>
 <tile id="198">
  <animation>
   <frame tileid="198" duration="600"/>
   <frame tileid="214" duration="600"/>
  </animation>
 </tile>
 <tile id="199">
  <animation>
   <frame tileid="199" duration="600"/>
   <frame tileid="215" duration="600"/>
  </animation>
 </tile>
 <tile id="208">
  <animation>
   <frame tileid="208" duration="300"/>
   <frame tileid="209" duration="300"/>
   <frame tileid="210" duration="300"/>
   <frame tileid="211" duration="300"/>
  </animation>
 </tile>
 <tile id="209">
  <animation>
   <frame tileid="209" duration="300"/>
   <frame tileid="210" duration="300"/>
   <frame tileid="211" duration="300"/>
   <frame tileid="208" duration="300"/>
  </animation>
 </tile>
 <tile id="210">
  <animation>
   <frame tileid="210" duration="300"/>
   <frame tileid="211" duration="300"/>
   <frame tileid="208" duration="300"/>
   <frame tileid="209" duration="300"/>
  </animation>
 </tile>
 <tile id="211">
  <animation>
   <frame tileid="211" duration="300"/>
   <frame tileid="208" duration="300"/>
   <frame tileid="209" duration="300"/>
   <frame tileid="210" duration="300"/>
  </animation>
 </tile>
 <tile id="216">
  <animation>
   <frame tileid="216" duration="300"/>
   <frame tileid="217" duration="300"/>
   <frame tileid="218" duration="300"/>
   <frame tileid="219" duration="300"/>
  </animation>
 </tile>
 <tile id="217">
  <animation>
   <frame tileid="217" duration="300"/>
   <frame tileid="218" duration="300"/>
   <frame tileid="219" duration="300"/>
   <frame tileid="216" duration="300"/>
  </animation>
 </tile>
 <tile id="218">
  <animation>
   <frame tileid="218" duration="300"/>
   <frame tileid="219" duration="300"/>
   <frame tileid="216" duration="300"/>
   <frame tileid="217" duration="300"/>
  </animation>
 </tile>
 <tile id="219">
  <animation>
   <frame tileid="219" duration="300"/>
   <frame tileid="216" duration="300"/>
   <frame tileid="217" duration="300"/>
   <frame tileid="218" duration="300"/>
  </animation>
 </tile>
 <tile id="240">
  <objectgroup draworder="index">
   <object id="1" x="1" y="0" width="14" height="11"/>
  </objectgroup>
 </tile>
 <tile id="241">
  <objectgroup draworder="index">
   <object id="1" x="1" y="0" width="14" height="11"/>
  </objectgroup>
 </tile>
 <tile id="242">
  <objectgroup draworder="index">
   <object id="1" x="1" y="0" width="14" height="11"/>
  </objectgroup>
 </tile>
 <tile id="243">
  <objectgroup draworder="index">
   <object id="1" x="1" y="0" width="14" height="11"/>
  </objectgroup>
 </tile>
 <tile id="244">
  <objectgroup draworder="index">
   <object id="1" x="2" y="0" width="12" height="10"/>
  </objectgroup>
 </tile>
 <tile id="245">
  <objectgroup draworder="index">
   <object id="1" x="2" y="0" width="12" height="10"/>
  </objectgroup>
 </tile>
 <tile id="246">
  <objectgroup draworder="index">
   <object id="1" x="2" y="0" width="12" height="10"/>
  </objectgroup>
 </tile>
 <tile id="247">
  <objectgroup draworder="index">
   <object id="1" x="2" y="0" width="12" height="10"/>
  </objectgroup>
 </tile>
 <tile id="272">
  <objectgroup draworder="index">
   <object id="1" x="5" y="0" width="6" height="9"/>
  </objectgroup>
 </tile>
 <tile id="273">
  <objectgroup draworder="index">
   <object id="1" x="5" y="0" width="6" height="9"/>
  </objectgroup>
 </tile>
 <tile id="274">
  <objectgroup draworder="index">
   <object id="1" x="5" y="0" width="11" height="9"/>
  </objectgroup>
 </tile>
 <tile id="275">
  <objectgroup draworder="index">
   <object id="1" x="5" y="0" width="11" height="9"/>
  </objectgroup>
 </tile>
 <tile id="276">
  <objectgroup draworder="index">
   <object id="1" x="5" y="0" width="6" height="16"/>
  </objectgroup>
 </tile>
 <tile id="277">
  <objectgroup draworder="index">
   <object id="1" x="5" y="0" width="6" height="16"/>
  </objectgroup>
 </tile>
 <tile id="278">
  <objectgroup draworder="index">
   <object id="1" x="5" y="0" width="11" height="9"/>
   <object id="2" x="5" y="9" width="6" height="7"/>
  </objectgroup>
 </tile>
 <tile id="279">
  <objectgroup draworder="index">
   <object id="1" x="5" y="0" width="11" height="9"/>
   <object id="2" x="5" y="9" width="6" height="7"/>
  </objectgroup>
 </tile>
 <tile id="280">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="11" height="9"/>
  </objectgroup>
 </tile>
 <tile id="281">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="11" height="9"/>
  </objectgroup>
 </tile>
 <tile id="282">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="9"/>
  </objectgroup>
 </tile>
 <tile id="283">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="9"/>
  </objectgroup>
 </tile>
 <tile id="284">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="11" height="9"/>
   <object id="2" x="5" y="9" width="6" height="7"/>
  </objectgroup>
 </tile>
 <tile id="285">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="11" height="9"/>
   <object id="2" x="5" y="9" width="6" height="7"/>
  </objectgroup>
 </tile>
 <tile id="286">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="9"/>
   <object id="2" x="5" y="9" width="6" height="7"/>
  </objectgroup>
 </tile>
 <tile id="287">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="9"/>
   <object id="2" x="5" y="9" width="6" height="7"/>
  </objectgroup>
 </tile>
 <tile id="321">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="10" height="11"/>
  </objectgroup>
 </tile>
 <tile id="324">
  <objectgroup draworder="index">
   <object id="1" x="4" y="0" width="8" height="10"/>
  </objectgroup>
 </tile>
 <tile id="327">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="10" height="11"/>
  </objectgroup>
 </tile>
 <tile id="330">
  <objectgroup draworder="index">
   <object id="1" x="4" y="0" width="7" height="11"/>
  </objectgroup>
 </tile>
 <tile id="332">
  <objectgroup draworder="index">
   <object id="1" x="2" y="0" width="13" height="11"/>
  </objectgroup>
 </tile>
 <tile id="334">
  <objectgroup draworder="index">
   <object id="1" x="1" y="0" width="13" height="11"/>
  </objectgroup>
 </tile>
 <tile id="368">
  <objectgroup draworder="index">
   <object id="1" x="7" y="0" width="9" height="16"/>
  </objectgroup>
 </tile>
 <tile id="369">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="370">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="371">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="372">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="9" height="16"/>
  </objectgroup>
 </tile>
 <tile id="384">
  <objectgroup draworder="index">
   <object id="1" x="7" y="0" width="9" height="12"/>
  </objectgroup>
 </tile>
 <tile id="385">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="12"/>
  </objectgroup>
 </tile>
 <tile id="386">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="12"/>
  </objectgroup>
 </tile>
 <tile id="387">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="12"/>
  </objectgroup>
 </tile>
 <tile id="388">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="9" height="12"/>
  </objectgroup>
 </tile>
 <wangsets>
  <wangset name="ground" type="corner" tile="-1">
   <wangcolor name="sea" color="#2c69ad" tile="0" probability="1"/>
   <wangcolor name="shallows" color="#45b1d4" tile="15" probability="1"/>
   <wangcolor name="sand" color="#ebd196" tile="79" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="2" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="4" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="5" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="6" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="7" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="8" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="9" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="10" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="11" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="12" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="13" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="14" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="15" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="65" wangid="0,2,0,2,0,2,0,3"/>
   <wangtile tileid="66" wangid="0,3,0,2,0,2,0,2"/>
   <wangtile tileid="67" wangid="0,3,0,2,0,2,0,3"/>
   <wangtile tileid="68" wangid="0,2,0,2,0,3,0,2"/>
   <wangtile tileid="69" wangid="0,2,0,2,0,3,0,3"/>
   <wangtile tileid="70" wangid="0,3,0,2,0,3,0,2"/>
   <wangtile tileid="71" wangid="0,3,0,2,0,3,0,3"/>
   <wangtile tileid="72" wangid="0,2,0,3,0,2,0,2"/>
   <wangtile tileid="73" wangid="0,2,0,3,0,2,0,3"/>
   <wangtile tileid="74" wangid="0,3,0,3,0,2,0,2"/>
   <wangtile tileid="75" wangid="0,3,0,3,0,2,0,3"/>
   <wangtile tileid="76" wangid="0,2,0,3,0,3,0,2"/>
   <wangtile tileid="77" wangid="0,2,0,3,0,3,0,3"/>
   <wangtile tileid="78" wangid="0,3,0,3,0,3,0,2"/>
   <wangtile tileid="79" wangid="0,3,0,3,0,3,0,3"/>
  </wangset>
  <wangset name="grass" type="corner" tile="-1">
   <wangcolor name="grass" color="#67b653" tile="143" probability="1"/>
   <wangtile tileid="129" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="130" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="131" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="132" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="133" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="134" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="135" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="136" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="137" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="138" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="139" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="140" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="141" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="142" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="143" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="meadow" type="corner" tile="-1">
   <wangcolor name="meadow" color="#429552" tile="159" probability="1"/>
   <wangtile tileid="145" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="146" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="147" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="148" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="149" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="150" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="151" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="152" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="153" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="154" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="155" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="156" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="157" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="158" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="159" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="path" type="corner" tile="-1">
   <wangcolor name="path" color="#cfaa77" tile="175" probability="1"/>
   <wangtile tileid="161" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="162" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="163" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="164" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="165" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="166" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="167" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="168" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="169" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="170" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="171" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="172" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="173" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="174" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="175" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="cliff" type="corner" tile="-1">
   <wangcolor name="cliff" color="#7a4433" tile="191" probability="1"/>
   <wangtile tileid="177" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="178" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="179" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="180" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="181" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="182" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="183" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="184" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="185" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="186" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="187" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="188" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="189" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="190" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="191" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
