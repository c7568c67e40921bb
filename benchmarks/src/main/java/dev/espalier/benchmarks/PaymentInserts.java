package dev.espalier.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.espalier.benchmarks.Peers.Address;
import dev.espalier.benchmarks.Peers.Party;
import dev.espalier.benchmarks.Peers.Payment;
import dev.espalier.benchmarks.Peers.Payments;
import dev.espalier.benchmarks.Peers.Transfer;
import dev.espalier.sql.SqlTable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a Jackson user writes to get payments into the loader's tables: batched inserts, parents before children. */
final class PaymentInserts {
    private static final int BATCH_ROWS = 4_096;
    private static final Address NOWHERE = new Address();

    private final Map<String, PreparedStatement> inserts = new LinkedHashMap<>();
    private long lastId;

    PaymentInserts(Connection connection, List<SqlTable> tables) throws SQLException {
        for (SqlTable table : tables) {
            // The last column is _shape, which stays null.
            String marks = "?, ".repeat(table.columns().size() - 2) + "?";
            inserts.put(
                    table.group().name(),
                    connection.prepareStatement("INSERT INTO " + table.group().name() + " VALUES (" + marks + ")"));
        }
    }

    void insert(Payments all) throws SQLException {
        long root = ++lastId;
        Party sender = all.grpHdr.initgPty;
        Address at = addressOf(sender);
        add(
                "payments",
                root,
                "bytes",
                all.grpHdr.msgId,
                LocalDateTime.ofInstant(all.grpHdr.creDtTm, ZoneOffset.UTC),
                "Z",
                sender.nm,
                at.pstCd,
                at.twnNm,
                at.ctry);
        addLines(at, root, "payments", "grpHdr/initgPty/pstlAdr/adrLine");
        int order = 0;
        for (Payment payment : all.pmtInf) {
            add(payment, root, ++order);
        }
        flush();
        for (PreparedStatement insert : inserts.values()) {
            insert.close();
        }
    }

    private void add(Payment payment, long parent, int order) throws SQLException {
        long id = ++lastId;
        Address at = addressOf(payment.dbtr);
        add(
                "pmt_inf",
                id,
                parent,
                order,
                payment.pmtInfId,
                payment.btchBookg,
                payment.nbOfTxs,
                payment.reqdExctnDt,
                null,
                payment.dbtr.nm,
                at.pstCd,
                at.twnNm,
                at.ctry,
                payment.dbtrAcct.id.iban);
        addLines(at, id, "pmt_inf", "dbtr/pstlAdr/adrLine");
        int position = 0;
        for (Transfer transfer : payment.cdtTrfTxInf) {
            add(transfer, id, ++position);
        }
    }

    private void add(Transfer transfer, long parent, int order) throws SQLException {
        long id = ++lastId;
        Address at = addressOf(transfer.cdtr);
        add(
                "cdt_trf_tx_inf",
                id,
                parent,
                order,
                transfer.pmtId.instrId,
                transfer.pmtId.endToEndId,
                transfer.instdAmt.value,
                transfer.instdAmt.ccy,
                transfer.chrgBr,
                transfer.cdtrAgt == null ? null : transfer.cdtrAgt.finInstnId.bic,
                transfer.cdtr.nm,
                at.pstCd,
                at.twnNm,
                at.ctry,
                transfer.cdtrAcct.id.iban);
        addLines(at, id, "cdt_trf_tx_inf", "cdtr/pstlAdr/adrLine");
        for (int i = 0; transfer.rmtInf != null && i < transfer.rmtInf.ustrd.size(); i++) {
            add("ustrd", ++lastId, id, i + 1, transfer.rmtInf.ustrd.get(i));
        }
    }

    private static Address addressOf(Party party) {
        return Objects.requireNonNullElse(party.pstlAdr, NOWHERE);
    }

    private void addLines(Address address, long parent, String parentGroup, String path) throws SQLException {
        for (int i = 0; address.adrLine != null && i < address.adrLine.size(); i++) {
            add("adr_line", ++lastId, parent, i + 1, parentGroup, path, address.adrLine.get(i));
        }
    }

    private void add(String table, @Nullable Object... values) throws SQLException {
        PreparedStatement insert = requireNonNull(inserts.get(table));
        for (int i = 0; i < values.length; i++) {
            if (values[i] == null) {
                insert.setNull(i + 1, Types.VARCHAR);
            } else {
                insert.setObject(i + 1, values[i]);
            }
        }
        insert.addBatch();
        if (lastId % BATCH_ROWS == 0) {
            flush();
        }
    }

    private void flush() throws SQLException {
        for (PreparedStatement insert : inserts.values()) {
            insert.executeBatch();
        }
    }
}
