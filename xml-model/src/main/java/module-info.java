/** Hierarchical schemas, value types and row batches: what parsing and building have in common. */
// The modules that the internals are exported to are built after this one, and Jaxen has no descriptor.
@SuppressWarnings({"module", "requires-automatic"})
module dev.espalier.model {
    requires transitive java.xml;
    requires static transitive org.jspecify;
    requires static com.fasterxml.aalto; // Both tokenizers are relocated into this jar at packaging.
    requires static com.ctc.wstx;
    requires com.sun.xml.xsom;
    requires com.sun.tools.rngdatatype;
    requires org.codehaus.stax2;
    requires org.jaxen;
    requires tools.jackson.core;

    uses dev.espalier.Unpacker;

    exports dev.espalier;
    exports dev.espalier.rows;
    exports dev.espalier.schema;
    exports dev.espalier.sql;
    exports dev.espalier.store;
    exports dev.espalier.internal.access to
            dev.espalier.parse,
            dev.espalier.build;
    exports dev.espalier.internal.layout to
            dev.espalier.parse,
            dev.espalier.build;
    exports dev.espalier.internal.cells to
            dev.espalier.parse,
            dev.espalier.build;
    exports dev.espalier.internal.graph to
            dev.espalier.parse,
            dev.espalier.build;
    exports dev.espalier.internal.split to
            dev.espalier.parse;
    exports dev.espalier.internal.input to
            dev.espalier.parse;
    exports dev.espalier.internal.json to
            dev.espalier.build;
    exports dev.espalier.internal.path to
            dev.espalier.parse,
            dev.espalier.build;
    exports dev.espalier.internal.binding to
            dev.espalier.parse,
            dev.espalier.build;
    exports dev.espalier.internal.scratch to
            dev.espalier.parse,
            dev.espalier.build;
    exports dev.espalier.internal.text to
            dev.espalier.parse,
            dev.espalier.build;
    exports dev.espalier.internal.threads to
            dev.espalier.parse,
            dev.espalier.build;
    exports dev.espalier.internal.tokenizer to
            dev.espalier.parse,
            dev.espalier.build;
    exports dev.espalier.internal.xml to
            dev.espalier.parse,
            dev.espalier.build;
}
