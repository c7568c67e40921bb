package dev.espalier.build.internal.compose.tree;

/** What an element holds: nodes that XPath has asked for, and runs of rows that it has not. */
public sealed interface TreeContent permits TreeNode, RowRun {}
