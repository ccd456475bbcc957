apiVersion: v2
name: treegame
description: Answers Binary Tree Coloring Game queries from a Kafka topic, each exactly once
type: application
# Helm cannot read these from pom.xml, where the version is set. A test fails if they differ from it.
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.25.0-0"
