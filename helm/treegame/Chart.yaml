apiVersion: v2
name: treegame
description: Answers Binary Tree Coloring Game queries from a Kafka topic, each exactly once
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.25.0-0"
