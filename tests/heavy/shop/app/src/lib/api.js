import { useEffect, useState } from 'react';

export async function request(method, path, body) {
  const response = await fetch(`/api${path}`, {
    method,
    headers: body && { 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`Request failed with status ${response.status}`);
  return response.json();
}

export function useResource(path) {
  const [state, setState] = useState({});
  useEffect(() => {
    let current = true;
    request('GET', path).then(
      (data) => current && setState({ data }),
      (error) => current && setState({ error }),
    );
    return () => {
      current = false;
    };
  }, [path]);
  return { ...state, replace: (data) => setState({ data }) };
}
