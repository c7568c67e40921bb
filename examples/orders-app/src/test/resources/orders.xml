<?xml version="1.0" encoding="UTF-8"?>
<orders xmlns="urn:example:orders" shop="Lens &amp; Light">
  <order id="1001">
    <placed>2026-03-02T09:15:00+01:00</placed>
    <customer>
      <name>Harbour Photo Club</name>
      <postcode>01420</postcode>
    </customer>
    <line qty="2">
      <item>Lens cap, 49 mm</item>
      <price currency="EUR">4.50</price>
    </line>
    <line qty="1">
      <item>Tele lens, 135 mm</item>
      <price currency="EUR">189.00</price>
    </line>
    <note>Leave at the side door</note>
  </order>
  <order id="1002">
    <placed>2026-03-02T17:40:00Z</placed>
    <customer>
      <name>Atelier Nordlicht</name>
      <postcode>20457</postcode>
    </customer>
    <line qty="3">
      <item>Film, 36 exposures</item>
      <price currency="EUR">11.90</price>
    </line>
  </order>
</orders>
