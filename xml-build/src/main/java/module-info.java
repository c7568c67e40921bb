/** Composes nested documents from rows and fragments. */
@SuppressWarnings({"module", "requires-automatic"}) // Jaxen has no descriptor.
module dev.espalier.build {
    requires transitive dev.espalier.model;
    requires com.fasterxml.sort;
    requires org.jaxen;
    requires tools.jackson.core;
    requires static tools.jackson.dataformat.xml;

    exports dev.espalier.build;
}
