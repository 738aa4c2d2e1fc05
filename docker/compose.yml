# Neo4j, and a run of Lineage at start and then every night.
#   NEO4J_PASSWORD=... WORKSPACE=/path/to/sql docker compose -f docker/compose.yml up -d
name: lineage

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD, to eight characters or more}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD-SHELL, 'NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell "RETURN 1"']
      interval: 30s
      timeout: 20s
      start_period: 2m

  nightly:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    restart: unless-stopped
    depends_on:
      neo4j:
        condition: service_healthy
    entrypoint: [nightly]
    command: [/workspace, --format, json]
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD, to eight characters or more}
      LINEAGE_AT: ${LINEAGE_AT:-02:00}
    volumes:
      - ${WORKSPACE:-../fixtures/shop}:/workspace:ro
      - cache:/var/lib/lineage

volumes:
  graph:
  cache:
