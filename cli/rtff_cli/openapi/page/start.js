SwaggerUIBundle({
  url: "/v1/openapi.json",
  dom_id: "#reference",
  deepLinking: true,
  displayOperationId: true,
  // The default would send the document's address to another site.
  validatorUrl: null,
});
