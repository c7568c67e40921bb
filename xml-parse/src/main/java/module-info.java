/** Streams XML and JSON documents into typed, keyed row groups. */
@SuppressWarnings({"module", "requires-automatic"}) // Jaxen has no descriptor.
module dev.espalier.parse {
    requires transitive dev.espalier.model;
    requires org.codehaus.stax2;
    requires org.jaxen;

    exports dev.espalier.parse;
    exports dev.espalier.parse.report;
}
