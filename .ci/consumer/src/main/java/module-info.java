module consumer {
    requires dev.espalier.build;
    requires dev.espalier.parse;

    exports consumer;
}
