<s:stock xmlns:s="urn:example:stock" xmlns:k="urn:example:kinds" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="urn:example:stock stock.xsd">
  <s:owner>
    <s:name>Depot 1</s:name><s:phone>1</s:phone><s:phone>2</s:phone>
    <s:theAddressToWhichGoodsAreReturned>
      <s:additionalStreetNameAndBuildingNumber>Dock 4</s:additionalStreetNameAndBuildingNumber>
    </s:theAddressToWhichGoodsAreReturned>
  </s:owner>
  <s:lot count="3">
    <s:price>4.50</s:price><s:currency>GBP</s:currency><s:kind>k:dry</s:kind>
    <s:checked>2027-01-02T03:04:05.123456789+02:00</s:checked><s:density>1E3</s:density><s:seal>0aff</s:seal>
    <s:note>Keep <s:b>dry</s:b> | and; <s:b>cool</s:b>.</s:note>
    <s:supplier><s:name>Mill 2</s:name></s:supplier>
  </s:lot>
  <s:lot><s:price xsi:nil="true"/><s:currency/></s:lot>
</s:stock>
