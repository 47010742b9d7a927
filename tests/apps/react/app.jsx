// A small app on Material UI. It tells its server each change of state.

import {
  Autocomplete, Button, Checkbox, Dialog, DialogActions, DialogContent, DialogTitle, FormControlLabel, Menu, MenuItem,
  Slider, Snackbar, Switch, Tab, Tabs, TextField,
} from '@mui/material';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { List } from 'react-window';

const CITIES = ['Lagos', 'Lima', 'Lisbon', 'London', 'Oslo'];
const tell = (name, value) => navigator.sendBeacon(`/state?${name}=${encodeURIComponent(value)}`);

function Ticket({ index, style }) {
  return <div style={style} onClick={() => tell('ticket', index)}>Ticket {index}</div>;
}

function Rename({ onClose }) {
  const [name, setName] = useState('');
  const taken = name === 'Inbox';
  return (
    <Dialog open onClose={() => onClose()}>
      <DialogTitle>Rename project</DialogTitle>
      <DialogContent>
        <TextField label="Project name" value={name} error={taken} helperText={taken && 'That name is taken'} onChange={(event) => setName(event.target.value)} />
      </DialogContent>
      <DialogActions>
        <Button disabled={!name || taken} onClick={() => onClose(name)}>Save</Button>
      </DialogActions>
    </Dialog>
  );
}

function App() {
  const [anchor, setAnchor] = useState(null);
  const [renaming, setRenaming] = useState(false);
  const [toast, setToast] = useState('');
  const [tab, setTab] = useState(0);
  const choose = (then) => () => (setAnchor(null), then());
  const renamed = (name) => (setRenaming(false), name && tell('name', name));
  return (
    <main>
      <h1>Projects</h1>
      <Button onClick={(event) => setAnchor(event.currentTarget)}>Actions</Button>
      <Button onClick={() => setToast('Draft saved')}>Save</Button>
      <Menu anchorEl={anchor} open={anchor !== null} onClose={() => setAnchor(null)}>
        <MenuItem onClick={choose(() => setRenaming(true))}>Rename</MenuItem>
        <MenuItem onClick={choose(() => tell('menu', 'duplicate'))}>Duplicate</MenuItem>
        <MenuItem disabled>Export</MenuItem>
      </Menu>
      {renaming && <Rename onClose={renamed} />}
      <Autocomplete options={CITIES} onChange={(_, city) => tell('city', city)} renderInput={(field) => <TextField {...field} label="City" />} />
      <TextField select label="Plan" defaultValue="Free" onChange={(event) => tell('plan', event.target.value)}>
        {['Free', 'Team'].map((plan) => <MenuItem key={plan} value={plan}>{plan}</MenuItem>)}
      </TextField>
      <FormControlLabel label="Starred" control={<Checkbox onChange={(_, on) => tell('starred', on)} />} />
      <FormControlLabel label="Alerts" control={<Switch onChange={(_, on) => tell('alerts', on)} />} />
      <Slider aria-label="Volume" defaultValue={30} sx={{ width: 200 }} onChange={(_, volume) => tell('volume', volume)} />
      <Tabs value={tab} onChange={(_, next) => setTab(next)}>
        <Tab label="About" />
        <Tab label="Tickets" />
      </Tabs>
      {tab === 1 && <List aria-label="Tickets" rowComponent={Ticket} rowCount={10000} rowHeight={30} rowProps={{}} style={{ height: 150 }} />}
      <Snackbar open={toast !== ''} message={toast} autoHideDuration={600} onClose={() => setToast('')} />
    </main>
  );
}

createRoot(document.querySelector('#shell')).render(<App />);
