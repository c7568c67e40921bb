<?xml version="1.0" encoding="UTF-8"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:pain.001.001.03">
  <CstmrCdtTrfInitn>
    <GrpHdr><MsgId>RUN-17</MsgId></GrpHdr>
    <PmtInf>
      <PmtInfId>1</PmtInfId>
      <DbtrAcct><Id><IBAN>DE89370400440532013000</IBAN></Id></DbtrAcct>
      <CdtTrfTxInf><Amt><InstdAmt Ccy="EUR">120.00</InstdAmt></Amt></CdtTrfTxInf>
      <CdtTrfTxInf><Amt><InstdAmt Ccy="EUR">48.20</InstdAmt></Amt></CdtTrfTxInf>
    </PmtInf>
  </CstmrCdtTrfInitn>
</Document>
