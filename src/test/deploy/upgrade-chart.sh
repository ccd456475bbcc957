#!/usr/bin/env bash
# Installs the chart with only the released defaults, then upgrades it with newer values. Needs an
# API server, and takes an empty folder.
set -euo pipefail

cp -r helm/treegame "$1/old"
cp src/test/resources/released/chart-defaults.yaml "$1/old/values.yaml"
# KEDA can log in beside jaasKey, because the Secret also has the user and the password.
kubectl create secret generic login --from-literal={line,username,password}=text
helm install old "$1/old" --set kafka.bootstrapServers=kafka:9092,keda.enabled=true \
  --set kafka.sasl.mechanism=PLAIN,kafka.sasl.existingSecret=login,kafka.sasl.jaasKey=line
helm upgrade old helm/treegame --reuse-values --set commonLabels.team=games,serviceAccount.create=true
