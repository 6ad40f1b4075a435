apiVersion: v2
name: rtff
description: A match-day game server
type: application
version: 0.1.0
kubeVersion: ">=1.27.0-0"
